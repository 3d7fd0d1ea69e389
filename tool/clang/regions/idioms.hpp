// The forms of C, C++ and their libraries whose meaning is known without reading further.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace clang {
class ASTContext;
class CallExpr;
class Decl;
class Expr;
class ForStmt;
class FunctionDecl;
class QualType;
class Stmt;
class VarDecl;
}  // namespace clang

namespace tutti::tool {

/// Without brackets, and without what the language adds to pass or convert it.
const clang::Expr* bare(const clang::Expr* expression);

const clang::VarDecl* variable_of(const clang::Expr* expression);
bool is_std_vector(clang::QualType type);

/// The std::vector in `v.member()` or, with "[]", in `v[i]`; null for anything else.
const clang::Expr* vector_in(const clang::Expr* expression, llvm::StringRef member);

/// std::cout or one of its kin, perhaps with things printed to it already.
bool is_standard_stream(const clang::Expr* stream);
bool prints_no_array(const clang::Expr* argument);

bool is_min_or_max(const clang::CallExpr& call);

/// Whether the call reads its arguments, and touches nothing else of the program's.
bool is_harmless(const clang::CallExpr& call, const clang::FunctionDecl& callee);

/// As `for (int step = 0; step < 100; ++step)` does.
bool surely_runs(const clang::ForStmt& loop, const clang::ASTContext& context);

}  // namespace tutti::tool
