// Finds the functions that a unit is asked about, and compares them with their descriptions.

#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/Support/MemoryBuffer.h>

#include <set>

#include "clang/fields.hpp"
#include "clang/mismatch.hpp"
#include "clang/parsing.hpp"
#include "clang/probe.hpp"
#include "clang/side_effects.hpp"

namespace tutti::tool {
namespace {

struct Parse {
    const request::Unit& unit;
    bool has_bodies;
    Faults faults = {};
    json::Object answer = {};
};

class Inspector : public clang::ASTConsumer {
public:
    explicit Inspector(Parse& parse) : parse_(parse) {}

    void Initialize(clang::ASTContext& context) override {
        sources_ = &context.getSourceManager();
        for (const std::string& path : parse_.unit.own_files) {
            if (const auto file = sources_->getFileManager().getOptionalFileRef(path)) {
                own_files_.insert(&file->getFileEntry());
            }
        }
    }

    bool shouldSkipFunctionBody(clang::Decl* function) override { return !reads_body_of(*function); }

    void HandleTranslationUnit(clang::ASTContext& context) override {
        collect(*context.getTranslationUnitDecl());
        json::Array functions;
        for (std::size_t i = 0; i < parse_.unit.functions.size(); ++i) {
            functions.push_back(describe(parse_.unit.functions[i], expected_name(i)));
        }
        parse_.answer["is_parsed"] = !context.getDiagnostics().hasErrorOccurred();
        parse_.answer["defined"] = std::move(defined_);
        parse_.answer["external_functions"] = std::move(external_functions_);
        parse_.answer["variables"] = std::move(variables_);
        parse_.answer["functions"] = std::move(functions);
    }

private:
    bool reads_body_of(const clang::Decl& function) const {
        const clang::FileID file = sources_->getFileID(sources_->getExpansionLoc(function.getLocation()));
        return parse_.has_bodies && own_files_.contains(sources_->getFileEntryForID(file));
    }

    // After an error Clang drops statements, one of which may have redirected a pointer.
    bool is_readable(const clang::FunctionDecl& function) const {
        if (function.isInvalidDecl() || !function.doesThisDeclarationHaveABody() ||
            function.getBody() == nullptr || !reads_body_of(function)) {
            return false;
        }
        const clang::CharSourceRange body = sources_->getExpansionRange(function.getBody()->getSourceRange());
        return llvm::none_of(parse_.faults.places, [&](clang::SourceLocation place) {
            return sources_->isPointWithin(sources_->getExpansionLoc(place), body.getBegin(), body.getEnd());
        });
    }

    void collect(const clang::DeclContext& scope) {
        for (const clang::Decl* declaration : scope.decls()) {
            const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration);
            if (llvm::isa<clang::LinkageSpecDecl, clang::NamespaceDecl>(declaration)) {
                collect(*llvm::cast<clang::DeclContext>(declaration));
            } else if (named != nullptr && named->getIdentifier() != nullptr && !named->isCXXClassMember()) {
                by_name_[written_name(*named)].push_back(named);
                const clang::FunctionDecl* function = named->getAsFunction();
                if (function != nullptr && function->isThisDeclarationADefinition() &&
                    sources_->isInMainFile(function->getLocation())) {
                    defined_.push_back(written_name(*function));
                }
                note_what_others_reach(*named);
            }
        }
    }

    void note_what_others_reach(const clang::NamedDecl& named) {
        const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&named);
        const auto* variable = llvm::dyn_cast<clang::VarDecl>(&named);
        if (!sources_->isInMainFile(named.getLocation())) {
            return;
        }
        if (function != nullptr && function->isThisDeclarationADefinition() &&
            function->isExternallyVisible()) {
            external_functions_.push_back(json::fixUTF8(named.getName()));
        } else if (variable != nullptr &&
                   variable->isThisDeclarationADefinition() != clang::VarDecl::DeclarationOnly &&
                   !variable->getType().isConstant(named.getASTContext())) {
            variables_.push_back(
                located(named.getLocation(), json::Object{{"name", json::fixUTF8(named.getName())},
                                                          {"is_external", named.isExternallyVisible()}}));
        }
    }

    json::Object located(clang::SourceLocation place, json::Object object) const {
        return tool::located(*sources_, place, std::move(object));
    }

    // A `prepare` or `inputs` function may be named without its namespaces, if the source defines only one.
    std::string whole_name(const std::string& name) const {
        std::set<std::string> endings;
        for (const json::Value& each : defined_) {
            if (const llvm::StringRef defined = each.getAsString().value_or("");
                defined.ends_with("::" + name)) {
                endings.insert(defined.str());
            }
        }
        return endings.size() == 1 && !by_name_.contains(name) ? *endings.begin() : name;
    }

    json::Object describe(const request::Function& wanted, const std::string& expected_function) {
        const std::vector<const clang::NamedDecl*>& expectations = by_name_[expected_function];
        const auto* expected = expectations.empty() ? nullptr : expectations[0]->getAsFunction();
        const clang::FunctionDecl* best = nullptr;
        Mismatch best_mismatch;
        llvm::DenseSet<const clang::FunctionDecl*> matches;
        const std::string name = whole_name(wanted.name);
        for (const clang::NamedDecl* named : by_name_[name]) {
            const clang::FunctionDecl* function = named->getAsFunction();
            if (function == nullptr || expected == nullptr) {
                return json::Object{{"state", "unknown"}};
            }
            function = function->isDefined() ? function->getDefinition() : function;
            Mismatch mismatch = Matcher(*expected, wanted).compare(*function);
            if (mismatch.text.empty()) {
                matches.insert(function);
            }
            if (best == nullptr || mismatch.text.empty()) {
                best = function;
                best_mismatch = std::move(mismatch);
            }
        }
        if (best == nullptr) {
            return json::Object{{"state", "absent"}};
        }
        // Among overloads, only the compiler knows which one will run.
        const bool checks_body = wanted.checks_body && matches.size() == 1;
        const bool checks_calls = wanted.checks_calls && matches.size() == 1;
        json::Array fields;
        for (unsigned i = 0; i < std::min<std::size_t>(expected->getNumParams(), wanted.parameters.size());
             ++i) {
            fields.push_back(fields_of(*expected->getParamDecl(i), wanted.parameters[i].promise.is_operand));
        }
        return located(
            best_mismatch.where,
            json::Object{
                {"state", best->isDefined() ? "defined" : "declared"},
                {"name", name},
                {"mismatch", json::fixUTF8(best_mismatch.text)},
                {"fields", std::move(fields)},
                {"mpi_calls", checks_calls ? listed(find_mpi_call(*best, readable_)) : json::Array()},
                {"global_write", checks_calls ? listed(find_global_write(*best, readable_)) : json::Array()},
                {"misuses", checks_body ? listed(misuses_in(*best, wanted)) : json::Array()}});
    }

    std::vector<Misuse> misuses_in(const clang::FunctionDecl& variant,
                                   const request::Function& wanted) const {
        std::vector<Promise> promises;
        promises.reserve(wanted.parameters.size());
        for (const request::Parameter& parameter : wanted.parameters) {
            promises.push_back(parameter.promise);
        }
        for (const request::Parameter& member : wanted.members) {
            promises.push_back(member.promise);
        }
        const clang::FunctionTemplateDecl* pattern = variant.getDescribedFunctionTemplate();
        if (pattern == nullptr) {
            return find_misuses(variant, promises, readable_);
        }
        std::vector<Misuse> common;
        std::size_t instance_count = 0;
        for (const clang::FunctionDecl* instance : pattern->specializations()) {
            const std::vector<Misuse> found = find_misuses(*instance, promises, readable_);
            common = instance_count++ == 0 ? found : common;
            std::erase_if(common, [&](const Misuse& misuse) {
                return llvm::none_of(found, [&](const Misuse& other) {
                    return other.where == misuse.where && other.parameter == misuse.parameter;
                });
            });
        }
        return instance_count >= sample_types.size() ? common : std::vector<Misuse>();
    }

    json::Array listed(const std::vector<Misuse::Call>& calls) const {
        json::Array list;
        for (const Misuse::Call& call : calls) {
            list.push_back(located(call.where, json::Object{{"callee", json::fixUTF8(call.callee)}}));
        }
        return list;
    }

    json::Array listed(const std::vector<Misuse>& misuses) const {
        json::Array list;
        for (const Misuse& misuse : misuses) {
            list.push_back(
                located(misuse.where, json::Object{{"is_write", misuse.kind == Misuse::Kind::write},
                                                   {"parameter", misuse.parameter},
                                                   {"calls", listed(misuse.calls)}}));
        }
        return list;
    }

    Parse& parse_;
    IsReadable readable_ = [this](const clang::FunctionDecl& each) { return is_readable(each); };
    const clang::SourceManager* sources_ = nullptr;
    llvm::DenseSet<const clang::FileEntry*> own_files_;
    llvm::StringMap<std::vector<const clang::NamedDecl*>> by_name_;
    json::Array defined_;
    json::Array external_functions_;
    json::Array variables_;
};

json::Object parsed(const request::Unit& unit, const FileSystem& disk, bool has_bodies) {
    const json::Value unknown = json::Object{{"state", "unknown"}};
    Parse parse{unit, has_bodies};
    parse.answer = json::Object{{"is_parsed", false},
                                {"defined", json::Array()},
                                {"functions", std::vector<json::Value>(unit.functions.size(), unknown)}};
    tool::parse(unit, disk, parse.faults,
                [&](clang::Preprocessor& /*preprocessor*/) { return std::make_unique<Inspector>(parse); });
    return std::move(parse.answer);
}

}  // namespace

json::Object inspect(const request::Unit& unit, const FileSystem& disk) {
    const auto source = llvm::MemoryBuffer::getFile(unit.source);
    const std::string text = !unit.text.empty() ? unit.text
                             : source           ? (*source)->getBuffer().str()
                                                : "#error it cannot be read";
    const FileSystem probed = laid_over(disk, {{unit.source, text + "\n\n" + probe_of(unit)}});
    const bool has_bodies = llvm::any_of(unit.functions, [](const auto& each) { return each.checks_calls; });
    json::Object answer = parsed(unit, probed, has_bodies);
    // An error inside one body says nothing against the declarations, or against the other bodies.
    if (has_bodies && answer["is_parsed"] == json::Value(false)) {
        answer["is_parsed"] = parsed(unit, probed, false)["is_parsed"];
    }
    return answer;
}

}  // namespace tutti::tool
