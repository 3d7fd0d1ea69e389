// What lies in a parameter's type, as the members of `Field` in ir/component.hpp.
#pragma once

#include <llvm/Support/JSON.h>

namespace clang {
class ASTContext;
class ParmVarDecl;
class QualType;
}  // namespace clang

namespace tutti::tool {

/// Of the value, or of an operand's elements. Empty for a number; otherwise the whole comes first.
llvm::json::Array fields_of(const clang::ParmVarDecl& parameter, bool is_operand);

/// Whether it is one of Tutti's.
bool is_container(clang::QualType type);

/// With its namespaces.
std::string spelt(clang::QualType type, const clang::ASTContext& context);

}  // namespace tutti::tool
