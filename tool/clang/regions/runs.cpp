// Finds the runs of statements that are worth a region, as rewrite/proposals.hpp describes.

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/AST/StmtOpenMP.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

#include "clang/parsing.hpp"
#include "clang/regions/verdict.hpp"

namespace tutti::tool {
namespace {

using namespace clang;
using Statements = llvm::ArrayRef<const Stmt*>;

/// Judging a run takes a time that grows with its length, and it is judged again for each statement it gains.
constexpr std::size_t longest_run = 100;

bool is_loop(const Stmt* statement) {
    return isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(statement);
}

bool begins_a_region(const Stmt* statement) {
    const auto* declarations = dyn_cast<DeclStmt>(statement);
    return declarations != nullptr && llvm::any_of(declarations->decls(), [](const Decl* each) {
               const auto* variable = dyn_cast<VarDecl>(each);
               const std::string type =
                   variable != nullptr ? variable->getType().getCanonicalType().getAsString() : "";
               return type.ends_with("tutti::Region") || type.find("tutti_region *") != std::string::npos;
           });
}

// The first of these lines that is a directive, after its '#'.
std::optional<llvm::StringRef> directive_in(llvm::StringRef text, llvm::StringRef start = "") {
    for (const llvm::StringRef line : llvm::split(text, '\n')) {
        if (line.ltrim().starts_with("#") && line.ltrim().drop_front().ltrim().starts_with(start)) {
            return line;
        }
    }
    return std::nullopt;
}

// Where it begins.
std::size_t last_line_of_code(llvm::StringRef text) {
    text = text.rtrim();
    const std::size_t start = text.rfind('\n') + 1;
    if (text.ends_with("*/") && text.rfind("/*") != llvm::StringRef::npos) {
        return last_line_of_code(text.take_front(text.rfind("/*")));
    }
    return text.substr(start).ltrim().starts_with("//") ? last_line_of_code(text.take_front(start)) : start;
}

class RunFinder {
public:
    RunFinder(const Setting& setting, json::Array& regions, json::Array& notes)
        : setting_(setting),
          sources_(setting.context.getSourceManager()),
          text_(sources_.getBufferData(sources_.getMainFileID())),
          regions_(regions),
          notes_(notes) {}

    void search(const Stmt* statement) {
        if (const auto* block = dyn_cast_or_null<CompoundStmt>(statement)) {
            search_block(std::vector<const Stmt*>(block->body_begin(), block->body_end()));
        } else if (statement != nullptr && is_loop(statement)) {
            search_block({statement});
        } else if (statement != nullptr) {
            search_inside(*statement);
        }
    }

    /// Says why of each loop there.
    void pass_over(const Stmt* statement, const char* why) {
        if (statement == nullptr) {
            return;
        }
        if (is_loop(statement) && names_a_component(statement)) {
            note(statement, "", {why, {}});
        }
        const auto* directive = dyn_cast<OMPExecutableDirective>(statement);
        if (directive != nullptr && directive->hasAssociatedStmt()) {
            return pass_over(directive->getRawStmt(), why);
        }
        llvm::for_each(statement->children(), [&](const Stmt* child) { pass_over(child, why); });
    }

private:
    // By name alone, which serves in a template too.
    bool names_a_component(const Stmt* statement) const {
        const auto* plain = dyn_cast_or_null<DeclRefExpr>(statement);
        const auto* unresolved = dyn_cast_or_null<OverloadExpr>(statement);
        const std::string name = plain != nullptr        ? plain->getNameInfo().getAsString()
                                 : unresolved != nullptr ? unresolved->getName().getAsString()
                                                         : "";
        const auto is_it = [&](const request::Interface& one) {
            return ("::" + one.name).ends_with("::" + name);
        };
        return statement != nullptr && (llvm::any_of(setting_.interfaces, is_it) ||
                                        llvm::any_of(statement->children(), [&](const Stmt* child) {
                                            return names_a_component(child);
                                        }));
    }

    void search_inside(const Stmt& statement) {
        if (isa<OMPExecutableDirective>(statement)) {
            pass_over(&statement, "it is under an OpenMP directive, and a region belongs to one thread");
        } else if (const auto* marked = dyn_cast<AttributedStmt>(&statement);
                   marked != nullptr && is_loop(marked->getSubStmt())) {
            if (names_a_component(marked)) {
                note(marked->getSubStmt(), "", {"a pragma or an attribute applies to it", {}});
            }
            search_inside(*marked->getSubStmt());
        } else if (isa<Expr, DeclStmt>(statement)) {
            pass_over(&statement,
                      "it is inside an expression, such as a lambda, whose pointers Tutti does not follow");
        } else {
            llvm::for_each(statement.children(), [&](const Stmt* child) { search(child); });
        }
    }

    struct Run {
        std::unique_ptr<Effects> effects;
        Verdict verdict;
    };

    Run judged(Statements block, std::size_t first, std::size_t end) const {
        const Statements statements = block.slice(first, end - first);
        Run run{std::make_unique<Effects>(effects_of(statements, setting_.interfaces, setting_.context)), {}};
        run.verdict = judge(statements, block.take_front(first), *run.effects, setting_);
        if (const std::optional<Reason> fault =
                run.verdict.obstacle ? std::nullopt : fault_in_text(statements, run)) {
            run.verdict = {{}, {}, fault};
        }
        return run;
    }

    static bool keeps_all(const Verdict& longer, const Verdict& shorter) {
        return !longer.obstacle && llvm::all_of(shorter.arrays, [&](const RegionArray& one) {
            return llvm::any_of(longer.arrays,
                                [&](const RegionArray& other) { return other.text == one.text; });
        });
    }

    void search_block(Statements block) {
        for (std::size_t first = 0; first < block.size();) {
            if (begins_a_region(block[first])) {
                llvm::for_each(block.drop_front(first),
                               [&](const Stmt* each) { pass_over(each, "it is in a region already"); });
                return;
            }
            // Braces would hide a declaration from the statements after them.
            if (isa<DeclStmt>(block[first]) || !(is_loop(block[first]) || isa<Expr>(block[first]))) {
                search(block[first++]);
                continue;
            }
            std::size_t end = first + 1;
            Run run = judged(block, first, end);
            for (std::size_t next = end;
                 !run.verdict.obstacle && next < std::min(block.size(), first + longest_run) &&
                 !isa<DeclStmt>(block[next]);
                 ++next) {
                if (!names_a_component(block[next])) {
                    continue;
                }
                Run longer = judged(block, first, next + 1);
                if (!keeps_all(longer.verdict, run.verdict) ||
                    !keeps_all(longer.verdict, judged(block, next, next + 1).verdict)) {
                    break;
                }
                run = std::move(longer);
                end = next + 1;
            }
            conclude(block.slice(first, end - first), run);
            first = end;
        }
    }

    // A lone call gains nothing, and nor do calls that share no array.
    static bool pays(const Run& run) {
        const std::vector<RegionArray>& arrays = run.verdict.arrays;
        return llvm::any_of(arrays, [&](const RegionArray& one) {
            return run.effects->has_loop || llvm::any_of(arrays, [&](const RegionArray& other) {
                       return other.text == one.text && other.call != one.call;
                   });
        });
    }

    void conclude(Statements statements, Run& run) {
        Verdict& verdict = run.verdict;
        const std::size_t outer_count = held_.size();
        std::erase_if(verdict.arrays,
                      [&](const RegionArray& one) { return llvm::is_contained(held_, one.text); });
        if (pays(run)) {
            propose(statements, verdict);
        } else if (is_loop(statements[0]) && verdict.obstacle && held_.empty() &&
                   (!run.effects->calls.empty() || run.effects->has_calls_in_callees)) {
            note(statements[0], "",
                 run.effects->calls.empty() ? Reason{"its component calls are made by another function", {}}
                                            : *verdict.obstacle);
        }
        if (verdict.obstacle || !verdict.left_out.empty()) {
            llvm::for_each(statements, [&](const Stmt* each) { search_inside(*each); });
        }
        held_.resize(outer_count);
    }

    std::optional<std::pair<unsigned, unsigned>> offsets_of(Statements statements) const {
        const LangOptions& language = setting_.context.getLangOpts();
        const CharSourceRange range = Lexer::makeFileCharRange(
            CharSourceRange::getTokenRange(statements.front()->getBeginLoc(), statements.back()->getEndLoc()),
            sources_, language);
        if (range.isInvalid() || !sources_.isWrittenInMainFile(range.getBegin()) ||
            sources_.getExpansionLoc(statements.front()->getBeginLoc()) != range.getBegin()) {
            return std::nullopt;
        }
        unsigned end = sources_.getFileOffset(range.getEnd());
        Token next;
        if (text_[end - 1] != ';' && !Lexer::getRawToken(range.getEnd(), next, sources_, language, true) &&
            next.is(tok::semi)) {
            end = sources_.getFileOffset(next.getEndLoc());
        }
        return text_[end - 1] == ';' || text_[end - 1] == '}'
                   ? std::optional(std::pair(sources_.getFileOffset(range.getBegin()), end))
                   : std::nullopt;
    }

    // The rewritten file must be right under other flags too.
    std::optional<Reason> fault_in_text(Statements statements, const Run& run) const {
        const auto offsets = offsets_of(statements);
        if (!offsets) {
            return Reason{"a macro hides where it begins or ends", {}};
        }
        const SourceLocation start = sources_.getLocForStartOfFile(sources_.getMainFileID());
        const std::size_t line_before = last_line_of_code(text_.take_front(offsets->first));
        const llvm::StringRef text = text_.slice(offsets->first, offsets->second);
        if (const auto line = directive_in(text)
                                  ? directive_in(text)
                                  : directive_in(text_.slice(line_before, offsets->first), "pragma")) {
            return Reason{"this directive may hide a use of the arrays, or apply to the loop",
                          start.getLocWithOffset(static_cast<int>(line->data() - text_.data()))};
        }
        Lexer lexer(start, setting_.context.getLangOpts(), text_.begin(), text.begin(), text_.end());
        Token token;
        for (lexer.LexFromRawLexer(token);
             token.getLocation() < start.getLocWithOffset(static_cast<int>(offsets->second)) &&
             !token.is(tok::eof);
             lexer.LexFromRawLexer(token)) {
            const auto is_named = [&](const RegionArray& one) {
                return one.text == token.getRawIdentifier() ||
                       one.text == (token.getRawIdentifier() + ".data()").str();
            };
            if (token.is(tok::raw_identifier) && !run.effects->names.contains(token.getLocation()) &&
                llvm::any_of(run.verdict.arrays, is_named)) {
                return Reason{("a macro drops this use of '" + token.getRawIdentifier() +
                               "', and under other flags may not")
                                  .str(),
                              token.getLocation()};
            }
        }
        return std::nullopt;
    }

    void propose(Statements statements, const Verdict& verdict) {
        json::Array arrays;
        for (const RegionArray& array : verdict.arrays) {
            json::Array arguments;
            for (const Expr* argument : array.call->call->arguments()) {
                arguments.push_back(json::fixUTF8(setting_.text_of(*argument)));
            }
            arrays.push_back(json::Object{{"text", json::fixUTF8(array.text)},
                                          {"interface", array.call->interface->name},
                                          {"parameter", array.parameter},
                                          {"arguments", std::move(arguments)}});
            held_.push_back(array.text);
        }
        const auto [begin, end] = offsets_of(statements).value_or(std::pair(0U, 0U));
        regions_.push_back(json::Object{{"begin", begin}, {"end", end}, {"arrays", std::move(arrays)}});
        for (const LeftOut& one : verdict.left_out) {
            note(statements[0], one.text, one.reason);
        }
    }

    void note(const Stmt* subject, const std::string& array, const Reason& reason) {
        json::Object cause{{"text", json::fixUTF8(reason.text)}};
        notes_.push_back(located(
            sources_, subject->getBeginLoc(),
            json::Object{{"array", json::fixUTF8(array)},
                         {"cause", reason.where.isValid() ? located(sources_, reason.where, std::move(cause))
                                                          : std::move(cause)}}));
    }

    const Setting& setting_;
    const SourceManager& sources_;
    llvm::StringRef text_;
    json::Array& regions_;
    json::Array& notes_;
    std::vector<std::string> held_;  // by the regions around
};

class Proposer : public ASTConsumer {
public:
    Proposer(const request::Unit& unit, json::Object& answer) : unit_(unit), answer_(answer) {}

    bool shouldSkipFunctionBody(Decl* /*function*/) override { return false; }

    void HandleTranslationUnit(ASTContext& context) override {
        if (!context.getDiagnostics().hasErrorOccurred()) {
            search(*context.getTranslationUnitDecl(), context);
            answer_["knows_regions"] =
                !context.getTranslationUnitDecl()->lookup(&context.Idents.get("tutti_region_begin")).empty();
        }
    }

private:
    void search(const DeclContext& scope, const ASTContext& context) {
        const SourceManager& sources = context.getSourceManager();
        for (const Decl* declaration : scope.decls()) {
            const auto* pattern = dyn_cast<ClassTemplateDecl>(declaration);
            const FunctionDecl* function = declaration->getAsFunction();
            if (declaration->isImplicit() ||
                !sources.isWrittenInMainFile(sources.getExpansionLoc(declaration->getLocation()))) {
                continue;
            }
            if (function != nullptr && function->doesThisDeclarationHaveABody()) {
                search(*function, context);
            } else if (pattern != nullptr || isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(declaration)) {
                search(pattern != nullptr ? *pattern->getTemplatedDecl() : *cast<DeclContext>(declaration),
                       context);
            }
        }
    }

    void search(const FunctionDecl& function, const ASTContext& context) {
        const Stmt* body = function.getBody();
        const Effects whole =
            function.isTemplated() ? Effects() : effects_of({body}, unit_.interfaces, context);
        const llvm::StringRef text =
            Lexer::getSourceText(context.getSourceManager().getExpansionRange(body->getSourceRange()),
                                 context.getSourceManager(), context.getLangOpts());
        const Aliases aliases(whole, directive_in(text, "if").has_value(),
                              !llvm::is_contained(unit_.arguments, "-fno-strict-aliasing"));
        const Setting setting{context, unit_.interfaces, aliases};
        RunFinder finder(setting, *answer_.getArray("regions"), *answer_.getArray("notes"));
        function.isTemplated()
            ? finder.pass_over(body, "it is in a template, whose types decide what it does")
            : finder.search(body);
    }

    const request::Unit& unit_;
    json::Object& answer_;
};

}  // namespace

json::Object propose_regions(const request::Unit& unit, const FileSystem& disk) {
    json::Object answer{{"regions", json::Array()}, {"notes", json::Array()}, {"knows_regions", false}};
    Faults faults;
    parse(unit, disk, faults,
          [&](Preprocessor& /*preprocessor*/) { return std::make_unique<Proposer>(unit, answer); });
    answer["errors"] = std::move(faults.errors);
    return answer;
}

}  // namespace tutti::tool
