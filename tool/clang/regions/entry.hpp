// What a call's arguments are worth where its run begins, which is where a region must name them.
#pragma once

#include "clang/regions/verdict.hpp"

namespace tutti::tool {

/// One of the arrays that an argument stands for in the course of a run.
struct Turn {
    std::string text;
    bool is_first;  ///< it is what the call gets the first time
};

class RunEntry {
public:
    /// `may_change` says whether the run may write that memory.
    RunEntry(const clang::Stmt& first, const clang::Stmt* before, const Effects& effects,
             const Setting& setting, std::function<bool(const Memory&)> may_change);

    /// Why its value there may differ from that in the call, or may not be safe to ask for.
    std::optional<Reason> unsteadiness_of(const clang::Expr* expression, bool is_guarded) const;

    /// A pointer has several turns if it is swapped with another, say. With a reason, they mean nothing.
    std::optional<Reason> find_turns(const clang::Expr* argument, bool is_guarded,
                                     std::vector<Turn>& turns) const;

private:
    struct Search {
        const clang::Expr* argument;
        std::vector<Turn>& turns;
        std::set<const clang::VarDecl*> seen = {};
    };

    std::optional<Reason> add_turns(const clang::Expr* pointer, bool is_guarded, Search& search) const;
    bool add_elements(const clang::Expr* pointer, Search& search) const;
    void add_turn(const clang::Expr* pointer, bool is_first, Search& search) const;
    bool is_read_before_written(const clang::VarDecl* variable, const clang::Expr* by) const;
    bool names_inner_declaration(const clang::Stmt* statement) const;
    bool is_surely_there(const clang::Expr* object) const;

    const Effects& effects_;
    const Setting& setting_;
    std::function<bool(const Memory&)> may_change_;
    std::set<const clang::VarDecl*> followed_;
};

}  // namespace tutti::tool
