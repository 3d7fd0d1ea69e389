#include "clang/regions/aliases.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>

#include "clang/parsing.hpp"

namespace tutti::tool {
namespace {

using namespace clang;
using Kind = Memory::Kind;

// What the language lets one object be read as. Numbers of one size and kind are not told apart.
enum class Scalar { anything, pointer, short_integer, integer, long_integer, single, wide };

bool is_marked_may_alias(QualType type) {
    const auto* name = type->getAs<TypedefType>();
    return name != nullptr ? name->getDecl()->hasAttr<MayAliasAttr>() || is_marked_may_alias(name->desugar())
                           : type->getAsTagDecl() != nullptr && type->getAsTagDecl()->hasAttr<MayAliasAttr>();
}

void add_scalars(QualType type, std::set<Scalar>& scalars) {
    if (is_marked_may_alias(type)) {
        scalars.insert(Scalar::anything);
    }
    const Type* element = type.getCanonicalType()->getBaseElementTypeUnsafe();
    const RecordDecl* record = element->getAsRecordDecl();
    if (const auto* complex = element->getAs<ComplexType>()) {
        add_scalars(complex->getElementType(), scalars);
    } else if (record != nullptr && record->getDefinition() != nullptr) {
        if (record->isUnion()) {
            scalars.insert(Scalar::anything);
        }
        llvm::for_each(record->fields(),
                       [&](const FieldDecl* field) { add_scalars(field->getType(), scalars); });
        if (const auto* derived = dyn_cast<CXXRecordDecl>(record)) {
            llvm::for_each(derived->bases(),
                           [&](const CXXBaseSpecifier& base) { add_scalars(base.getType(), scalars); });
        }
    } else if (element->isPointerType() || element->isReferenceType()) {
        scalars.insert(Scalar::pointer);
    } else {
        using enum BuiltinType::Kind;
        const auto* builtin = element->getAs<BuiltinType>();
        const BuiltinType::Kind kind = builtin != nullptr ? builtin->getKind() : Void;
        scalars.insert(kind == Short || kind == UShort                                ? Scalar::short_integer
                       : kind == Int || kind == UInt                                  ? Scalar::integer
                       : llvm::is_contained({Long, ULong, LongLong, ULongLong}, kind) ? Scalar::long_integer
                       : kind == Float                                                ? Scalar::single
                       : kind == Double                                               ? Scalar::wide
                                                                                      : Scalar::anything);
    }
}

std::set<Scalar> scalars_in(QualType type) {
    std::set<Scalar> scalars;
    add_scalars(type, scalars);
    return scalars;
}

bool types_may_overlap(QualType one, QualType other) {
    if (one.isNull() || other.isNull()) {
        return true;
    }
    const std::set<Scalar> ours = scalars_in(one);
    return ours.contains(Scalar::anything) || llvm::any_of(scalars_in(other), [&](Scalar each) {
               return each == Scalar::anything || ours.contains(each);
           });
}

bool allocates(const Expr* expression) {
    if (const auto* made = dyn_cast<CXXNewExpr>(expression)) {
        return made->getNumPlacementArgs() == 0 &&
               made->getOperatorNew()->isReplaceableGlobalAllocationFunction();
    }
    if (const auto* made = dyn_cast<CXXConstructExpr>(expression)) {
        return is_std_vector(made->getType()) && !made->getConstructor()->isMoveConstructor();
    }
    const auto* call = dyn_cast<CallExpr>(expression);
    const FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    return callee != nullptr && !callee->hasBody() &&
           llvm::is_contained({"malloc", "calloc", "aligned_alloc"}, written_name(*callee));
}

// Through a cast or a union, memory may be used as another type than it has.
bool is_punned(const Stmt* statement) {
    const auto* member = dyn_cast_or_null<MemberExpr>(statement);
    const auto* holder =
        member != nullptr ? dyn_cast<RecordDecl>(member->getMemberDecl()->getDeclContext()) : nullptr;
    return statement != nullptr &&
           ((holder != nullptr && holder->isUnion()) ||
            (isa<ExplicitCastExpr>(statement) &&
             (cast<Expr>(statement)->getType()->isPointerType() || cast<Expr>(statement)->isGLValue())) ||
            llvm::any_of(statement->children(), is_punned));
}

const VarDecl& variable_in(const Memory::Origin& origin) {
    return *static_cast<const VarDecl*>(origin.identity);
}

}  // namespace

bool Aliases::is_private(const VarDecl& variable) const {
    return variable.hasLocalStorage() && !variable.getType()->isReferenceType() &&
           !whole_.addressed.contains(&variable) && !has_hidden_parts_;
}

void Aliases::add_object(const Expr* object, Search& search) const {
    object = object->IgnoreParenImpCasts();
    const auto* member = dyn_cast<MemberExpr>(object);
    const auto* unary = dyn_cast<UnaryOperator>(object);
    const auto* binary = dyn_cast<BinaryOperator>(object);
    const VarDecl* variable =
        member != nullptr ? dyn_cast<VarDecl>(member->getMemberDecl()) : variable_of(object);
    if (variable != nullptr && variable->getType()->isReferenceType()) {
        search.found.insert(
            {isa<ParmVarDecl>(variable) && !search.is_in_callee ? Kind::callers : Kind::anywhere});
    } else if (variable != nullptr) {
        if (!search.is_in_callee || !variable->hasLocalStorage()) {
            search.found.insert({Kind::variable, variable->getCanonicalDecl()});
        }
    } else if (member != nullptr && !member->getMemberDecl()->getType()->isReferenceType()) {
        member->isArrow() ? add_target(member->getBase(), search) : add_object(member->getBase(), search);
    } else if (const auto* element = dyn_cast<ArraySubscriptExpr>(object)) {
        add_target(element->getBase(), search);
    } else if (const Expr* vector = vector_in(object, "[]")) {
        add_target(vector, search);
    } else if (unary != nullptr && (unary->getOpcode() == UO_Deref || unary->isPrefix())) {
        unary->getOpcode() == UO_Deref ? add_target(unary->getSubExpr(), search)
                                       : add_object(unary->getSubExpr(), search);
    } else if (binary != nullptr && binary->isAssignmentOp()) {
        add_object(binary->getLHS(), search);
    } else {
        search.found.insert({Kind::anywhere});
    }
}

void Aliases::add_target(const Expr* pointer, Search& search) const {
    pointer = bare(pointer);
    const auto* conversion = dyn_cast<ExplicitCastExpr>(pointer);
    const auto* unary = dyn_cast<UnaryOperator>(pointer);
    const auto* binary = dyn_cast<BinaryOperator>(pointer);
    const VarDecl* variable = variable_of(pointer);
    if (isa<StringLiteral, CXXNullPtrLiteralExpr, GNUNullExpr>(pointer) ||
        (isa<IntegerLiteral>(pointer) && cast<IntegerLiteral>(pointer)->getValue().isZero())) {
        return;
    }
    if (pointer->getType()->isArrayType()) {
        add_object(pointer, search);
    } else if (conversion != nullptr && conversion->getCastKind() != CK_IntegralToPointer) {
        add_target(conversion->getSubExpr(), search);
    } else if (unary != nullptr && (unary->getOpcode() == UO_AddrOf || unary->isIncrementDecrementOp())) {
        unary->getOpcode() == UO_AddrOf ? add_object(unary->getSubExpr(), search)
                                        : add_target(unary->getSubExpr(), search);
    } else if (binary != nullptr && (binary->isAdditiveOp() || binary->getOpcode() == BO_Assign)) {
        add_target(binary->getRHS()->getType()->isPointerType() ? binary->getRHS() : binary->getLHS(),
                   search);
    } else if (const auto* choice = dyn_cast<ConditionalOperator>(pointer)) {
        add_target(choice->getTrueExpr(), search);
        add_target(choice->getFalseExpr(), search);
    } else if (const Expr* vector = vector_in(pointer, "data")) {
        add_target(vector, search);
    } else if (variable != nullptr && !search.is_in_callee && is_private(*variable)) {
        search.seen.empty() ? search.found.merge(Origins(values_of(*variable)))
                            : add_values(*variable, search);
    } else if (allocates(pointer)) {
        search.found.insert({Kind::allocation, pointer});
    } else {
        search.found.insert(
            {isa<CXXThisExpr>(pointer) && !search.is_in_callee ? Kind::callers : Kind::anywhere});
    }
}

const Aliases::Origins& Aliases::values_of(const VarDecl& variable) const {
    if (!values_.contains(&variable)) {
        Search search;
        add_values(variable, search);
        values_[&variable] = search.found;
    }
    return values_[&variable];
}

void Aliases::add_values(const VarDecl& variable, Search& search) const {
    if (!search.seen.insert(&variable).second) {
        return;
    }
    if (isa<ParmVarDecl>(variable)) {
        const bool is_apart = variable.getType().isRestrictQualified();
        search.found.insert(is_apart ? Memory::Origin{Kind::allocation, &variable}
                                     : Memory::Origin{Kind::callers});
    } else if (!whole_.declared.contains(&variable)) {
        search.found.insert({Kind::anywhere});
    }
    for (auto [one, end] = whole_.assignments.equal_range(&variable); one != end; ++one) {
        if (one->second != nullptr) {
            add_target(one->second, search);
        }
    }
}

Memory Aliases::touched_by(const Access& access) const {
    Search search{access.through != nullptr};
    add_object(access.object, search);
    return {search.found, is_punned(access.object) ? QualType() : access.object->getType()};
}

Memory Aliases::behind(const Expr* operand) const {
    Search search;
    add_target(operand, search);
    const QualType type = bare(operand)->getType();
    const auto* vector =
        is_std_vector(type) ? dyn_cast<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl()) : nullptr;
    return {search.found, is_punned(operand)      ? QualType()
                          : vector != nullptr     ? vector->getTemplateArgs()[0].getAsType()
                          : type->isPointerType() ? type->getPointeeType()
                                                  : type};
}

// Of two origins that are not the same, and are in order.
bool Aliases::may_meet(const Memory::Origin& one, const Memory::Origin& other) const {
    if (one.kind != Kind::variable) {
        return other.kind == Kind::anywhere || one.kind == Kind::callers;
    }
    const VarDecl& variable = variable_in(one);
    return other.kind == Kind::anywhere ? !is_private(variable)
                                        : other.kind == Kind::callers && !variable.hasLocalStorage();
}

bool Aliases::may_overlap(const Memory& one, const Memory& other) const {
    const bool types_allow = !trusts_types_ || types_may_overlap(one.type, other.type);
    return llvm::any_of(one.origins, [&](const Memory::Origin& ours) {
        return llvm::any_of(other.origins, [&](const Memory::Origin& theirs) {
            return (ours == theirs && ours.identity != nullptr) ||
                   (types_allow && may_meet(std::min(ours, theirs), std::max(ours, theirs)));
        });
    });
}

bool Aliases::names_a_global(const Memory& memory) {
    return llvm::any_of(memory.origins, [](const Memory::Origin& origin) {
        return origin.kind == Kind::variable && variable_in(origin).isFileVarDecl();
    });
}

bool Aliases::may_be_global(const Memory& memory) {
    return llvm::any_of(memory.origins, [](const Memory::Origin& origin) {
        return origin.kind == Kind::anywhere ||
               (origin.kind == Kind::variable && !variable_in(origin).hasLocalStorage());
    });
}

bool holds_pointers(QualType type) {
    return !type.isNull() && scalars_in(type).contains(Scalar::pointer);
}

}  // namespace tutti::tool
