// tutti-clang: answers the request on its standard input, as clang/signatures.hpp describes.

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Parallel.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "clang/mismatch.hpp"
#include "clang/probe.hpp"

namespace tutti::tool {
namespace {

namespace json = llvm::json;
using FileSystem = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

constexpr llvm::StringLiteral stand_in_folder = "/tutti-stand-ins";

// The real compiler will say what is wrong with a source, and knows better. Only the places are kept.
class Faults : public clang::DiagnosticConsumer {
public:
    void HandleDiagnostic(clang::DiagnosticsEngine::Level /*level*/,
                          const clang::Diagnostic& fault) override {
        if (fault.getLocation().isValid()) {
            places.push_back(fault.getLocation());
        }
    }

    std::vector<clang::SourceLocation> places;
};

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

    // Gathers what an unqualified name can reach at the end of the file.
    void collect(const clang::DeclContext& scope) {
        for (const clang::Decl* declaration : scope.decls()) {
            const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(declaration);
            const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration);
            if (llvm::isa<clang::LinkageSpecDecl>(declaration) ||
                (space != nullptr && (space->isAnonymousNamespace() || space->isInline()))) {
                collect(*llvm::cast<clang::DeclContext>(declaration));
            } else if (named != nullptr && named->getIdentifier() != nullptr && !named->isOutOfLine()) {
                by_name_[named->getName()].push_back(named);
                const clang::FunctionDecl* function = named->getAsFunction();
                if (function != nullptr && function->isThisDeclarationADefinition() &&
                    sources_->isInMainFile(function->getLocation())) {
                    defined_.push_back(function->getNameAsString());
                }
            }
        }
    }

    json::Object located(clang::SourceLocation place, json::Object object) const {
        place = sources_->getExpansionLoc(place);
        object["file"] = json::fixUTF8(sources_->getFilename(place));
        object["offset"] = sources_->getFileOffset(place);
        return object;
    }

    json::Object describe(const request::Function& wanted, const std::string& expected_function) {
        const std::vector<const clang::NamedDecl*>& expectations = by_name_[expected_function];
        const auto* expected = expectations.empty() ? nullptr : expectations[0]->getAsFunction();
        const clang::FunctionDecl* best = nullptr;
        Mismatch best_mismatch;
        llvm::DenseSet<const clang::FunctionDecl*> matches;
        for (const clang::NamedDecl* named : by_name_[wanted.name]) {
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
        return located(
            best_mismatch.where,
            json::Object{{"state", best->isDefined() ? "defined" : "declared"},
                         {"mismatch", json::fixUTF8(best_mismatch.text)},
                         {"misuses", checks_body ? listed(misuses_in(*best, wanted)) : json::Array()}});
    }

    std::vector<Misuse> misuses_in(const clang::FunctionDecl& variant,
                                   const request::Function& wanted) const {
        std::vector<Promise> promises;
        promises.reserve(wanted.parameters.size());
        for (const request::Parameter& parameter : wanted.parameters) {
            promises.push_back(parameter.promise);
        }
        const IsReadable readable = [this](const clang::FunctionDecl& each) { return is_readable(each); };
        const clang::FunctionTemplateDecl* pattern = variant.getDescribedFunctionTemplate();
        if (pattern == nullptr) {
            return find_misuses(variant, promises, readable);
        }
        std::vector<Misuse> common;
        std::size_t instance_count = 0;
        for (const clang::FunctionDecl* instance : pattern->specializations()) {
            const std::vector<Misuse> found = find_misuses(*instance, promises, readable);
            common = instance_count++ == 0 ? found : common;
            std::erase_if(common, [&](const Misuse& misuse) {
                return llvm::none_of(found, [&](const Misuse& other) {
                    return other.where == misuse.where && other.parameter == misuse.parameter;
                });
            });
        }
        return instance_count >= sample_types.size() ? common : std::vector<Misuse>();
    }

    json::Array listed(const std::vector<Misuse>& misuses) const {
        json::Array list;
        for (const Misuse& misuse : misuses) {
            json::Array calls;
            for (const Misuse::Call& call : misuse.calls) {
                calls.push_back(located(call.where, json::Object{{"callee", json::fixUTF8(call.callee)}}));
            }
            list.push_back(
                located(misuse.where, json::Object{{"is_write", misuse.kind == Misuse::Kind::write},
                                                   {"parameter", misuse.parameter},
                                                   {"calls", std::move(calls)}}));
        }
        return list;
    }

    Parse& parse_;
    const clang::SourceManager* sources_ = nullptr;
    llvm::DenseSet<const clang::FileEntry*> own_files_;
    llvm::StringMap<std::vector<const clang::NamedDecl*>> by_name_;
    json::Array defined_;
};

class InspectAction : public clang::ASTFrontendAction {
public:
    explicit InspectAction(Parse& parse) : parse_(parse) {}

    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                          llvm::StringRef /*file*/) override {
        compiler.getFrontendOpts().SkipFunctionBodies = true;
        return std::make_unique<Inspector>(parse_);
    }

private:
    Parse& parse_;
};

FileSystem laid_over(const FileSystem& below, const std::map<std::string, std::string>& files) {
    const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    const auto both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(below);
    both->pushOverlay(memory);
    for (const auto& [path, text] : files) {
        memory->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
    }
    return both;
}

json::Object parsed(const request::Unit& unit, const FileSystem& disk, bool has_bodies) {
    const json::Value unknown = json::Object{{"state", "unknown"}};
    Parse parse{unit, has_bodies};
    parse.answer = json::Object{{"is_parsed", false},
                                {"defined", json::Array()},
                                {"functions", std::vector<json::Value>(unit.functions.size(), unknown)}};
    std::vector<std::string> command = {TUTTI_CLANG_DRIVER,       "-fsyntax-only",   "-w",
                                        "-fno-caret-diagnostics", "-ferror-limit=0", "-resource-dir",
                                        TUTTI_CLANG_RESOURCES,    "-idirafter",      stand_in_folder.str()};
    command.insert(command.end(), unit.arguments.begin(), unit.arguments.end());
    command.push_back(unit.source);
    const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), disk);
    clang::tooling::ToolInvocation invocation(command, std::make_unique<InspectAction>(parse), files.get());
    invocation.setDiagnosticConsumer(&parse.faults);
    invocation.run();
    return std::move(parse.answer);
}

json::Object inspect(const request::Unit& unit, const FileSystem& generated) {
    const auto source = llvm::MemoryBuffer::getFile(unit.source);
    const std::string text = source ? (*source)->getBuffer().str() : "#error it cannot be read";
    const FileSystem disk = laid_over(generated, {{unit.source, text + "\n\n" + probe_of(unit)}});
    const bool has_bodies = llvm::any_of(unit.functions, [](const auto& each) { return each.checks_body; });
    json::Object answer = parsed(unit, disk, has_bodies);
    // An error inside one body says nothing against the declarations, or against the other bodies.
    if (has_bodies && answer["is_parsed"] == json::Value(false)) {
        answer["is_parsed"] = parsed(unit, disk, false)["is_parsed"];
    }
    return answer;
}

int answer_request() {
    const auto input = llvm::MemoryBuffer::getSTDIN();
    llvm::Expected<request::Request> asked =
        json::parse<request::Request>(input ? (*input)->getBuffer() : "");
    if (!asked) {
        llvm::errs() << "tutti-clang: error: " << llvm::toString(asked.takeError()) << "\n";
        return 1;
    }
    for (const StandIn& header : stand_ins) {
        asked->headers[(stand_in_folder + "/" + header.name).str()] = header.text;
    }
    const FileSystem generated = laid_over(llvm::vfs::getRealFileSystem(), asked->headers);
    std::vector<json::Value> answers(asked->units.size(), nullptr);
    llvm::parallelFor(0, answers.size(),
                      [&](std::size_t i) { answers[i] = inspect(asked->units[i], generated); });
    llvm::outs() << json::Value(answers) << "\n";
    return 0;
}

}  // namespace
}  // namespace tutti::tool

int main(int argc, char** /*argv*/) {
    if (argc > 1) {
        llvm::errs()
            << "tutti-clang takes no arguments, and is started by tutti; run 'tutti check' instead\n";
        return 2;
    }
    return tutti::tool::answer_request();
}
