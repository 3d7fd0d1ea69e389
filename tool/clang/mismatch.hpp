// Compares a function's signature with the described one.
// Only inspector.cpp includes this: each source that includes LibTooling is slow to compile.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <llvm/Support/FormatVariadic.h>

#include "clang/request.hpp"

namespace tutti::tool {

struct Mismatch {
    std::string text;  ///< empty for none
    clang::SourceLocation where;
};

class Matcher {
public:
    Matcher(const clang::FunctionDecl& expected, const request::Function& wanted)
        : context_(expected.getASTContext()), expected_(expected), wanted_(wanted) {}

    Mismatch compare(const clang::FunctionDecl& found) const {
        const clang::SourceLocation name = found.getLocation();
        if (found.hasAttr<clang::CUDAGlobalAttr>()) {
            return {"is a kernel, but a variant is the host function that launches one", name};
        }
        const clang::QualType returns = found.getReturnType();
        if (!returns->isUndeducedType() && !accepts(returns, expected_.getReturnType(), false)) {
            return {llvm::formatv("returns '{0}'", spelt(returns)), name};
        }
        if (llvm::any_of(found.parameters(), [](const auto* each) { return each->isParameterPack(); })) {
            return {{}, name};
        }
        const unsigned count = std::min<unsigned>(expected_.getNumParams(), wanted_.parameters.size());
        if (found.getNumParams() < count || found.getMinRequiredArguments() > count) {
            return {llvm::formatv("takes {0} parameter{1} where {2} are described", found.getNumParams(),
                                  found.getNumParams() == 1 ? "" : "s", count),
                    name};
        }
        for (unsigned i = 0; i < count; ++i) {
            const clang::ParmVarDecl& has = *found.getParamDecl(i);
            const clang::ParmVarDecl& needs = *expected_.getParamDecl(i);
            if (!accepts(has.getType(), needs.getType(), wanted_.parameters[i].promise.is_read_only)) {
                return {llvm::formatv("takes '{0}' where '{1}' is described as '{2}'", spelt(has.getType()),
                                      needs.getName(), spelt(needs.getType())),
                        has.getBeginLoc()};
            }
        }
        return {{}, name};
    }

private:
    bool accepts(clang::QualType has, clang::QualType needs, bool may_add_const) const {
        // Which instances the program uses is for the compiler to find out.
        if (has->isDependentType() || needs->isDependentType()) {
            return !(has->isPointerType() && (needs->isArithmeticType() || needs->isReferenceType()));
        }
        if (needs->isReferenceType() ||
            (has->isLValueReferenceType() && has.getNonReferenceType().isConstQualified())) {
            has = has.getNonReferenceType();
            needs = needs.getNonReferenceType();
        }
        if (may_add_const && has->isPointerType() && needs->isPointerType() &&
            is_same(has->getPointeeType(), needs->getPointeeType().withConst())) {
            return true;
        }
        return is_same(has.getCanonicalType().getUnqualifiedType(),
                       needs.getCanonicalType().getUnqualifiedType());
    }

    // In C++ this is identity; in C, an enumeration is also compatible with its integer type.
    bool is_same(clang::QualType a, clang::QualType b) const { return context_.typesAreCompatible(a, b); }

    std::string spelt(clang::QualType type) const { return type.getAsString(context_.getPrintingPolicy()); }

    clang::ASTContext& context_;
    const clang::FunctionDecl& expected_;
    const request::Function& wanted_;
};

}  // namespace tutti::tool
