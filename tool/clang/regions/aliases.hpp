// Which memory an expression of one function may stand for, whatever the order of its statements.
#pragma once

#include <clang/AST/Type.h>

#include "clang/regions/effects.hpp"

namespace tutti::tool {

struct Memory {
    enum class Kind {
        variable,
        allocation,  ///< made by this function, or promised by `restrict` to be apart
        callers,     ///< it was there before this function began
        anywhere
    };
    struct Origin {
        Kind kind;
        const void* identity = nullptr;  ///< for a variable, its declaration

        auto operator<=>(const Origin&) const = default;
    };

    std::set<Origin> origins;
    clang::QualType type;  ///< null if it may have been cast from any
};

class Aliases {
public:
    /// `whole` are the effects of the function's body. If parts of it are hidden, no pointer is known.
    Aliases(const Effects& whole, bool has_hidden_parts, bool trusts_types)
        : whole_(whole), has_hidden_parts_(has_hidden_parts), trusts_types_(trusts_types) {}

    Memory touched_by(const Access& access) const;
    /// A pointer's, or a std::vector's.
    Memory behind(const clang::Expr* operand) const;

    bool may_overlap(const Memory& one, const Memory& other) const;

    /// Whether code that was not given it could read it.
    static bool may_be_global(const Memory& memory);
    static bool names_a_global(const Memory& memory);

    bool has_hidden_parts() const { return has_hidden_parts_; }

    /// Whether only this function's own statements can change it.
    bool is_private(const clang::VarDecl& variable) const;

private:
    using Origins = std::set<Memory::Origin>;
    struct Search {
        bool is_in_callee = false;
        Origins found = {};
        std::set<const clang::VarDecl*> seen = {};
    };

    void add_object(const clang::Expr* object, Search& search) const;
    void add_target(const clang::Expr* pointer, Search& search) const;
    void add_values(const clang::VarDecl& variable, Search& search) const;
    const Origins& values_of(const clang::VarDecl& variable) const;
    bool may_meet(const Memory::Origin& one, const Memory::Origin& other) const;

    const Effects& whole_;
    bool has_hidden_parts_;
    bool trusts_types_;
    mutable std::map<const clang::VarDecl*, Origins> values_;
};

bool holds_pointers(clang::QualType type);

}  // namespace tutti::tool
