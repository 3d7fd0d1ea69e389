// tutti-clang: answers the request on its standard input, as inspect/exchange.hpp describes.

#include "clang/parsing.hpp"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Parallel.h>

#include "clang/measurer.hpp"
#include "clang/probe.hpp"

namespace tutti::tool {
namespace {

constexpr llvm::StringLiteral stand_in_folder = "/tutti-stand-ins";

class Action : public clang::ASTFrontendAction {
public:
    explicit Action(const MakeConsumer& make_consumer) : make_consumer_(make_consumer) {}

    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                          llvm::StringRef /*file*/) override {
        compiler.getFrontendOpts().SkipFunctionBodies = true;
        return make_consumer_(compiler.getPreprocessor());
    }

private:
    const MakeConsumer& make_consumer_;
};

// A generated header names the author's files from its own folder, which may not be on the disk yet.
class WithAbsentFolders : public llvm::vfs::ProxyFileSystem {
public:
    WithAbsentFolders() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

    llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
        return ProxyFileSystem::status(reachable(path));
    }

    llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
        return ProxyFileSystem::openFileForRead(reachable(path));
    }

private:
    static std::string reachable(const llvm::Twine& path) {
        llvm::SmallString<256> text(path.str());
        if (text.str().contains("/..") && !llvm::sys::fs::exists(text)) {
            llvm::sys::path::remove_dots(text, true);
        }
        return text.str().str();
    }
};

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
    const auto job = asked->job == "outline"   ? outline
                     : asked->job == "regions" ? propose_regions
                     : asked->job == "layouts" ? measure
                                               : inspect;
    const FileSystem disk = laid_over(llvm::makeIntrusiveRefCnt<WithAbsentFolders>(), asked->headers);
    std::vector<json::Value> answers(asked->units.size(), nullptr);
    llvm::parallelFor(0, answers.size(), [&](std::size_t i) { answers[i] = job(asked->units[i], disk); });
    llvm::outs() << json::Value(answers) << "\n";
    return 0;
}

}  // namespace

void Faults::HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& fault) {
    constexpr std::size_t most_errors = 3;
    const bool has_place = fault.getLocation().isValid();
    if (has_place) {
        places.push_back(fault.getLocation());
    }
    const bool is_fatal = level == clang::DiagnosticsEngine::Fatal;
    // A flag that Clang refuses has no place, and leaves nothing parsed.
    is_cut_short = is_cut_short || is_fatal || (!has_place && level == clang::DiagnosticsEngine::Error);
    if (is_fatal || (level == clang::DiagnosticsEngine::Error && errors.size() < most_errors)) {
        llvm::SmallString<128> text;
        fault.FormatDiagnostic(text);
        json::Object error{{"message", json::fixUTF8(text)}};
        errors.push_back(has_place ? located(fault.getSourceManager(), fault.getLocation(), std::move(error))
                                   : std::move(error));
    }
}

void parse(const request::Unit& unit, const FileSystem& disk, Faults& faults,
           const MakeConsumer& make_consumer) {
    std::vector<std::string> command = {TUTTI_CLANG_DRIVER,       "-fsyntax-only",   "-w",
                                        "-fno-caret-diagnostics", "-ferror-limit=0", "-resource-dir",
                                        TUTTI_CLANG_RESOURCES,    "-idirafter",      stand_in_folder.str()};
    command.insert(command.end(), unit.arguments.begin(), unit.arguments.end());
    command.push_back(unit.source);
    const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), disk);
    clang::tooling::ToolInvocation invocation(command, std::make_unique<Action>(make_consumer), files.get());
    invocation.setDiagnosticConsumer(&faults);
    invocation.run();
}

FileSystem laid_over(const FileSystem& below, const std::map<std::string, std::string>& files) {
    const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    const auto both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(below);
    both->pushOverlay(memory);
    for (const auto& [path, text] : files) {
        memory->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
    }
    return both;
}

json::Object located(const clang::SourceManager& sources, clang::SourceLocation place, json::Object object) {
    place = sources.getExpansionLoc(place);
    object["file"] = json::fixUTF8(sources.getFilename(place));
    object["offset"] = sources.getFileOffset(place);
    return object;
}

std::string written_name(const clang::NamedDecl& declaration) {
    std::string name = declaration.getNameAsString();
    for (const clang::DeclContext* scope = declaration.getDeclContext(); scope != nullptr;
         scope = scope->getParent()) {
        const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(scope);
        if (space != nullptr && !space->isAnonymousNamespace() && !space->isInline()) {
            name.insert(0, space->getNameAsString() + "::");
        }
    }
    return json::fixUTF8(name);
}

}  // namespace tutti::tool

int main(int argc, char** /*argv*/) {
    if (argc > 1) {
        llvm::errs()
            << "tutti-clang takes no arguments, and is started by tutti; run 'tutti check' instead\n";
        return 2;
    }
    return tutti::tool::answer_request();
}
