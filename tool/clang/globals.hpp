// Which statements may write the program's global data.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/AST/Stmt.h>

namespace tutti::tool {

/// The global that the statement itself writes, or lets others write; or null.
const clang::NamedDecl* global_written_in(const clang::Stmt& statement);

}  // namespace tutti::tool
