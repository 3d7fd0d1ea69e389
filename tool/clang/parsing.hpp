// What every job of tutti-clang does: parse one unit, and keep what went wrong.
#pragma once

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/Diagnostic.h>
#include <llvm/Support/VirtualFileSystem.h>

#include "clang/request.hpp"

namespace clang {
class NamedDecl;
class Preprocessor;
}  // namespace clang

namespace tutti::tool {

namespace json = llvm::json;
using FileSystem = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

class Faults : public clang::DiagnosticConsumer {
public:
    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& fault) override;

    std::vector<clang::SourceLocation> places;
    json::Array errors;  ///< the first few, each a place with a "message"
    bool is_cut_short = false;
};

using MakeConsumer = std::function<std::unique_ptr<clang::ASTConsumer>(clang::Preprocessor&)>;

/// The consumer is asked which bodies to skip.
void parse(const request::Unit& unit, const FileSystem& disk, Faults& faults,
           const MakeConsumer& make_consumer);

FileSystem laid_over(const FileSystem& below, const std::map<std::string, std::string>& files);

/// Adds a place to the object.
json::Object located(const clang::SourceManager& sources, clang::SourceLocation place, json::Object object);

/// With the namespaces that a program must write, and none of the anonymous or inline ones.
std::string written_name(const clang::NamedDecl& declaration);

// The jobs. Each answers about one unit.

/// As inspect/signatures.hpp describes.
json::Object inspect(const request::Unit& unit, const FileSystem& disk);
/// The members of an Outline, in pragma/outline.hpp.
json::Object outline(const request::Unit& unit, const FileSystem& disk);
/// As rewrite/proposals.hpp describes.
json::Object propose_regions(const request::Unit& unit, const FileSystem& disk);

}  // namespace tutti::tool
