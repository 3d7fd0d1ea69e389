// tutti-clang: answers the request on its standard input, as clang/signatures.hpp describes.
// It is one file because each that includes LibTooling is slow to compile.

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Parallel.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <array>
#include <map>
#include <string>
#include <vector>

namespace {

namespace json = llvm::json;

struct Function {
    std::string name;
    std::string parameters;
    std::vector<bool> may_add_const;
};

struct Unit {
    std::string source;
    std::vector<std::string> arguments;
    std::vector<Function> functions;
};

struct Request {
    std::map<std::string, std::string> headers;
    std::vector<Unit> units;
};

// llvm::json finds these by their name.
// NOLINTBEGIN(readability-identifier-naming)
bool fromJSON(const json::Value& value, Function& function, json::Path path) {
    json::ObjectMapper mapper(value, path);
    const json::Array* flags = mapper ? value.getAsObject()->getArray("may_add_const") : nullptr;
    if (flags == nullptr) {
        return false;
    }
    for (const json::Value& flag : *flags) {
        function.may_add_const.push_back(flag.getAsBoolean().value_or(false));
    }
    return mapper.map("name", function.name) && mapper.map("parameters", function.parameters);
}

bool fromJSON(const json::Value& value, Unit& unit, json::Path path) {
    json::ObjectMapper mapper(value, path);
    return mapper && mapper.map("source", unit.source) && mapper.map("arguments", unit.arguments) &&
           mapper.map("functions", unit.functions);
}

bool fromJSON(const json::Value& value, Request& request, json::Path path) {
    json::ObjectMapper mapper(value, path);
    return mapper && mapper.map("headers", request.headers) && mapper.map("units", request.units);
}
// NOLINTEND(readability-identifier-naming)

// Empty files for headers that Clang wants and may not have. No function body is parsed, so little misses
// them.
constexpr llvm::StringLiteral stand_in_folder = "/tutti-stand-ins";
constexpr std::array<llvm::StringLiteral, 3> stand_ins = {"omp.h", "texture_fetch_functions.h",
                                                          "curand_mtgp32_kernel.h"};

std::string expected_name(std::size_t index) {
    return "tutti_expected_" + std::to_string(index);
}

// The wanted signatures follow the source, so that they are read with its typedefs and macros.
std::string probe_of(const Unit& unit) {
    std::string text = "#include <stddef.h>\n#include <stdint.h>\n";
    for (std::size_t i = 0; i < unit.functions.size(); ++i) {
        text += "void " + expected_name(i) + "(" + unit.functions[i].parameters + ");\n";
    }
    return text;
}

struct Mismatch {
    std::string text;
    clang::SourceLocation where;
};

class Inspector : public clang::ASTConsumer {
public:
    Inspector(const Unit& unit, json::Object& answer) : unit_(unit), answer_(answer) {}

    void HandleTranslationUnit(clang::ASTContext& context) override {
        context_ = &context;
        collect(*context.getTranslationUnitDecl());
        json::Array functions;
        for (std::size_t i = 0; i < unit_.functions.size(); ++i) {
            functions.push_back(describe(unit_.functions[i], expected_name(i)));
        }
        answer_["is_parsed"] = !context.getDiagnostics().hasErrorOccurred();
        answer_["defined"] = std::move(defined_);
        answer_["functions"] = std::move(functions);
    }

private:
    // Gathers what an unqualified name can reach at the end of the file.
    void collect(const clang::DeclContext& scope) {
        const clang::SourceManager& sources = context_->getSourceManager();
        for (const clang::Decl* declaration : scope.decls()) {
            const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(declaration);
            const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration);
            if (llvm::isa<clang::LinkageSpecDecl>(declaration) ||
                (space != nullptr && (space->isAnonymousNamespace() || space->isInline()))) {
                collect(*llvm::cast<clang::DeclContext>(declaration));
            } else if (named != nullptr && named->getIdentifier() != nullptr && !named->isOutOfLine()) {
                by_name_[named->getName()].push_back(named);
                const auto* function = llvm::dyn_cast<clang::FunctionDecl>(named);
                if (function != nullptr && function->isThisDeclarationADefinition() &&
                    sources.getFilename(sources.getExpansionLoc(function->getLocation())) == unit_.source) {
                    defined_.push_back(function->getNameAsString());
                }
            }
        }
    }

    json::Object describe(const Function& wanted, const std::string& expected_function) {
        const std::vector<const clang::NamedDecl*>& expectations = by_name_[expected_function];
        const auto* expected = expectations.empty() ? nullptr : expectations[0]->getAsFunction();
        const clang::FunctionDecl* best = nullptr;
        Mismatch best_mismatch;
        for (const clang::NamedDecl* named : by_name_[wanted.name]) {
            const auto* function = llvm::dyn_cast<clang::FunctionDecl>(named);
            if (function == nullptr || expected == nullptr) {
                return json::Object{{"state", "unknown"}};
            }
            function = function->isDefined() ? function->getDefinition() : function;
            Mismatch mismatch = compare(*function, *expected, wanted);
            if (best == nullptr || mismatch.text.empty()) {
                best = function;
                best_mismatch = std::move(mismatch);
            }
        }
        if (best == nullptr) {
            return json::Object{{"state", "absent"}};
        }
        const clang::SourceManager& sources = context_->getSourceManager();
        const clang::SourceLocation where = sources.getExpansionLoc(best_mismatch.where);
        return json::Object{{"state", best->isDefined() ? "defined" : "declared"},
                            {"mismatch", json::fixUTF8(best_mismatch.text)},
                            {"file", json::fixUTF8(sources.getFilename(where))},
                            {"offset", sources.getFileOffset(where)}};
    }

    Mismatch compare(const clang::FunctionDecl& found, const clang::FunctionDecl& expected,
                     const Function& wanted) const {
        const clang::SourceLocation name = found.getLocation();
        if (found.hasAttr<clang::CUDAGlobalAttr>()) {
            return {"is a kernel, but a variant is the host function that launches one", name};
        }
        if (!found.getReturnType()->isVoidType()) {
            return {llvm::formatv("returns '{0}'", spelt(found.getReturnType())), name};
        }
        const unsigned count = std::min<unsigned>(expected.getNumParams(), wanted.may_add_const.size());
        if (found.getNumParams() != count) {
            return {llvm::formatv("takes {0} where {1} are described", counted(found.getNumParams()), count),
                    name};
        }
        for (unsigned i = 0; i < count; ++i) {
            const clang::ParmVarDecl& has = *found.getParamDecl(i);
            const clang::ParmVarDecl& needs = *expected.getParamDecl(i);
            if (!accepts(has.getType(), needs.getType(), wanted.may_add_const[i])) {
                return {llvm::formatv("takes '{0}' where '{1}' is described as '{2}'", spelt(has.getType()),
                                      needs.getName(), spelt(needs.getType())),
                        has.getBeginLoc()};
            }
        }
        return {{}, name};
    }

    bool accepts(clang::QualType has, clang::QualType needs, bool may_add_const) const {
        if (has->isLValueReferenceType() && has.getNonReferenceType().isConstQualified()) {
            has = has.getNonReferenceType();
        }
        if (may_add_const && has->isPointerType() && needs->isPointerType() &&
            is_same(has->getPointeeType(), needs->getPointeeType().withConst())) {
            return true;
        }
        return is_same(has.getCanonicalType().getUnqualifiedType(),
                       needs.getCanonicalType().getUnqualifiedType());
    }

    // In C++ this is identity; in C, an enumeration is also compatible with its integer type.
    bool is_same(clang::QualType a, clang::QualType b) const { return context_->typesAreCompatible(a, b); }

    std::string spelt(clang::QualType type) const { return type.getAsString(context_->getPrintingPolicy()); }

    static std::string counted(unsigned count) {
        return std::to_string(count) + (count == 1 ? " parameter" : " parameters");
    }

    const Unit& unit_;
    json::Object& answer_;
    clang::ASTContext* context_ = nullptr;
    llvm::StringMap<std::vector<const clang::NamedDecl*>> by_name_;
    json::Array defined_;
};

class InspectAction : public clang::ASTFrontendAction {
public:
    InspectAction(const Unit& unit, json::Object& answer) : unit_(unit), answer_(answer) {}

    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                          llvm::StringRef /*file*/) override {
        compiler.getFrontendOpts().SkipFunctionBodies = true;
        return std::make_unique<Inspector>(unit_, answer_);
    }

private:
    const Unit& unit_;
    json::Object& answer_;
};

json::Object inspect(const Unit& unit, const std::map<std::string, std::string>& headers) {
    const json::Value unknown = json::Object{{"state", "unknown"}};
    json::Object answer{{"is_parsed", false},
                        {"defined", json::Array()},
                        {"functions", std::vector<json::Value>(unit.functions.size(), unknown)}};
    const auto source = llvm::MemoryBuffer::getFile(unit.source);
    if (!source) {
        return answer;
    }
    const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    const auto disk = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    disk->pushOverlay(memory);
    const auto add = [&](const llvm::Twine& path, const std::string& text) {
        memory->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
    };
    add(unit.source, (*source)->getBuffer().str() + "\n\n" + probe_of(unit));
    for (const auto& [path, text] : headers) {
        add(path, text);
    }
    for (const llvm::StringLiteral name : stand_ins) {
        add(stand_in_folder + "/" + name, "");
    }

    std::vector<std::string> command = {
        TUTTI_CLANG_DRIVER, "-fsyntax-only",       "-w",         "-fno-caret-diagnostics",
        "-resource-dir",    TUTTI_CLANG_RESOURCES, "-idirafter", stand_in_folder.str()};
    command.insert(command.end(), unit.arguments.begin(), unit.arguments.end());
    command.push_back(unit.source);
    const auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), disk);
    clang::tooling::ToolInvocation invocation(command, std::make_unique<InspectAction>(unit, answer),
                                              files.get());
    // The real compiler will say what is wrong with a source, and knows better.
    clang::IgnoringDiagConsumer silence;
    invocation.setDiagnosticConsumer(&silence);
    invocation.run();
    return answer;
}

}  // namespace

int main(int argc, char** /*argv*/) {
    if (argc > 1) {
        llvm::errs()
            << "tutti-clang takes no arguments, and is started by tutti; run 'tutti check' instead\n";
        return 2;
    }
    const auto input = llvm::MemoryBuffer::getSTDIN();
    llvm::Expected<Request> request = json::parse<Request>(input ? (*input)->getBuffer() : "");
    if (!request) {
        llvm::errs() << "tutti-clang: error: " << llvm::toString(request.takeError()) << "\n";
        return 1;
    }
    std::vector<json::Value> answers(request->units.size(), nullptr);
    llvm::parallelFor(0, answers.size(),
                      [&](std::size_t i) { answers[i] = inspect(request->units[i], request->headers); });
    llvm::outs() << json::Value(answers) << "\n";
    return 0;
}
