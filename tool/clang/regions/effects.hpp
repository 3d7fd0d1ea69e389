// All that some statements may do on the host. What is not understood becomes an obstacle.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "clang/regions/idioms.hpp"
#include "clang/request.hpp"

namespace tutti::tool {

/// Completes "left alone, because ...".
struct Reason {
    std::string text;
    clang::SourceLocation where;
};

struct ComponentCall {
    const clang::CallExpr* call;
    const request::Interface* interface;
    std::vector<const clang::Stmt*> guards;  ///< outermost first: what may keep it from running
};

struct Access {
    const clang::Expr* object;
    bool is_write;
    const clang::CallExpr* through;  ///< the call of the function that makes it, or null
};

struct Effects {
    std::vector<ComponentCall> calls;
    std::vector<Access> accesses;  ///< in the order of a first pass
    std::optional<Reason> obstacle;
    std::optional<Reason> exit;  ///< a jump out of the statements
    bool has_calls_in_callees = false;
    bool has_loop = false;
    bool may_divide_by_zero = false;
    bool declares_types = false;
    std::set<const clang::Decl*> declared;
    std::set<const clang::VarDecl*> addressed;  ///< other than for a component's operand
    /// With what each was given; null for a step such as `p += n`.
    std::multimap<const clang::VarDecl*, const clang::Expr*> assignments;
    std::set<clang::SourceLocation> names;  ///< where variables and members are spelt
};

Effects effects_of(llvm::ArrayRef<const clang::Stmt*> statements,
                   const std::vector<request::Interface>& interfaces, const clang::ASTContext& context);

/// Those of an argument, even if bare() has taken away the reading of its value.
Effects effects_of_passing(const clang::Expr& argument, const std::vector<request::Interface>& interfaces,
                           const clang::ASTContext& context);

}  // namespace tutti::tool
