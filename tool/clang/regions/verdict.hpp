// Which arrays of a run of statements may stay on a device from its start to its end.
#pragma once

#include "clang/regions/aliases.hpp"

namespace tutti::tool {

/// One function of the file.
struct Setting {
    const clang::ASTContext& context;
    const std::vector<request::Interface>& interfaces;
    const Aliases& aliases;

    /// As it is written in the file; empty if a macro hides where it begins or ends.
    std::string text_of(const clang::Stmt& statement) const;
};

struct RegionArray {
    std::string text;  ///< a pointer, where the run begins
    const ComponentCall* call;
    unsigned parameter;
};

struct LeftOut {
    std::string text;
    Reason reason;
};

struct Verdict {
    std::vector<RegionArray> arrays;  ///< they point into the effects
    std::vector<LeftOut> left_out;
    std::optional<Reason> obstacle;  ///< why there is no array
};

/// `earlier` are the statements of the same block that have run by then.
Verdict judge(llvm::ArrayRef<const clang::Stmt*> run, llvm::ArrayRef<const clang::Stmt*> earlier,
              const Effects& effects, const Setting& setting);

}  // namespace tutti::tool
