// Structs that hold pointers: which of them variants get copies of, and whether each pointer is accounted
// for.

#include "ir/members.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compose/plan.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

using Copy = Parameter::Copy;

class MemberChecker {
public:
    MemberChecker(Interface& interface, Diagnostics& diagnostics)
        : interface_(interface), diagnostics_(diagnostics) {}

    void check() {
        for (Variant& variant : interface_.variants) {
            settle_prepare_inputs(variant.prepare_inputs);
        }
        for (Parameter& parameter : interface_.parameters) {
            if (parameter.is_member) {
                check_member(parameter);
            }
        }
        for (const Written& member : interface_.ignored) {
            check_ignored(member);
        }
    }

private:
    // A plain member needs no other mention. A struct has changed if one of its arrays has.
    void settle_prepare_inputs(std::vector<Written>& inputs) {
        std::vector<Written> arrays;
        for (Written& input : inputs) {
            if (const std::string path = member_path(input.text); !path.empty()) {
                input.text = path;
                if (!interface_.find(path)) {
                    Parameter& member = interface_.parameters.emplace_back();
                    member.name = input;
                    member.is_member = true;
                }
            }
            for (const Parameter& member : members_of(interface_)) {
                if (member.name.text != input.text && is_part_of(member.name.text, input.text)) {
                    arrays.push_back({member.name.text, input.where});
                }
            }
        }
        inputs.insert(inputs.end(), arrays.begin(), arrays.end());
    }

    Parameter* checked_owner_of(const Written& member) {
        Parameter* owner = parameter_named(interface_, {owner_of(member.text), member.where}, diagnostics_);
        if (owner != nullptr && owner->type.kind != Type::Kind::users_own) {
            diagnostics_.error(member.where, fmt::format("'{}' is no struct; name a member of one that is",
                                                         owner->name.text));
            return nullptr;
        }
        return owner != nullptr && check_selection(*owner, member, diagnostics_) ? owner : nullptr;
    }

    void check_member(const Parameter& member) {
        const Written& name = member.name;
        if (&interface_.parameters[interface_.find(name.text).value_or(0)] != &member) {
            diagnostics_.error(name.where, fmt::format("'{}' is described twice; remove one", name.text));
        }
        if (member.container != Container::none || path_within(name.text).find("->") != std::string::npos) {
            diagnostics_.error(name.where,
                               fmt::format("'{}' is a container, or lies behind a second pointer; "
                                           "pass it as a parameter of its own",
                                           name.text));
        } else if (!member.partition.empty()) {
            diagnostics_.error(member.partition[0].where,
                               "a member cannot be partitioned; pass it as a parameter of its own");
        }
        Parameter* owner = checked_owner_of(name);
        if (owner == nullptr || owner->copy != Copy::none) {
            return;
        }
        if (!owner->extents.empty() || owner->container != Container::none) {
            diagnostics_.error(
                name.where, fmt::format("'{}' is an array of structs, whose members cannot be named one by "
                                        "one; hold indices into an operand instead of pointers",
                                        owner->name.text));
        } else if (owner->type.is_pointer && !has_operand_member(interface_, owner->name.text)) {
            diagnostics_.error(name.where,
                               fmt::format("'{}' is an operand, so '{}' may lie on a device; pass "
                                           "the struct by value or by const reference",
                                           owner->name.text, name.text));
        } else {
            give_copies_of(*owner);
        }
    }

    void give_copies_of(Parameter& owner) {
        const std::string& name = owner.name.text;
        const bool is_written = owner.access == Access::readwrite || owner.access == Access::overwrite;
        const auto is_cut = [](const Parameter& parameter) { return !parameter.partition.empty(); };
        if (is_written && (!owner.type.is_pointer || owner.type.is_const)) {
            diagnostics_.error(owner.access_where,
                               fmt::format("'{}' is a value or points to const, so only its arrays can be "
                                           "written; make it read, or a plain pointer",
                                           name));
        } else if (owner.access == Access::overwrite) {
            diagnostics_.error(owner.access_where,
                               fmt::format("the pointers in '{}' are read; make it {}", name,
                                           is_in_code(owner.access_where) ? "inout" : "readwrite"));
        } else if (is_written && std::ranges::any_of(interface_.parameters, is_cut)) {
            diagnostics_.error(owner.access_where,
                               fmt::format("each block of a call would write its own copy of '{}'; write to "
                                           "an operand, or remove the partition",
                                           name));
        }
        owner.copy = is_written ? Copy::returned : Copy::discarded;
        owner.access = Access::value;
    }

    void check_ignored(const Written& member) {
        if (member_path(member.text).empty()) {
            return diagnostics_.error(
                member.where,
                fmt::format("'{}' is no member; write one such as 's.name' or 'a->name'", member.text));
        }
        Parameter* owner = checked_owner_of(member);
        if (owner == nullptr) {
            return;
        }
        for (const Parameter& other : members_of(interface_)) {
            if (is_part_of(other.name.text, member.text)) {
                diagnostics_.error(member.where,
                                   fmt::format("'{}' is used, so '{}' cannot be ignored; remove "
                                               "one of the two",
                                               other.name.text, member.text));
            }
        }
        // The elements of an operand travel as they are.
        const bool is_in_operand =
            owner->copy == Copy::none && (owner->type.is_pointer || !owner->extents.empty());
        const auto covers_it = [&](const Written& other) {
            return other.text != member.text && is_part_of(member.text, other.text);
        };
        if (!is_in_operand && path_within(member.text).find("->") == std::string::npos &&
            std::ranges::none_of(interface_.ignored, covers_it)) {
            add_once(owner->zeroed, member.text);
            if (owner->copy == Copy::none) {
                give_copies_of(*owner);
            }
        }
    }

    Interface& interface_;
    Diagnostics& diagnostics_;
};

class PointerChecker {
public:
    PointerChecker(Interface& interface, Diagnostics& diagnostics)
        : interface_(interface), diagnostics_(diagnostics) {}

    void check(const Parameter& owner) {
        const int earlier_errors = diagnostics_.error_count();
        if (!owner.has_doubtful_fields) {
            check_named_members(owner);
        }
        const bool are_names_sound = diagnostics_.error_count() == earlier_errors;
        for (const Field& field : owner.fields) {
            if (are_names_sound && field.holds_address && is_undeclared(owner, field)) {
                interface_.device_variant ? refuse(owner, field) : void(interface_.is_blocking = true);
            } else if (are_names_sound && field.is_flexible) {
                check_flexible(owner, field);
            }
            if (field.type.ends_with('*') && !owner.has_doubtful_fields) {
                refuse_as_extent(member_name(owner, field.path));
            }
        }
    }

private:
    void check_named_members(const Parameter& owner) {
        const int earlier_errors = diagnostics_.error_count();
        for (const Parameter& member : members_of(interface_)) {
            if (owner_of(member.name.text) == owner.name.text) {
                field_for(owner, member.name, member.is_operand() ? MemberUse::operand : MemberUse::value,
                          diagnostics_);
            }
        }
        for (const Written& member : interface_.ignored) {
            // Where nothing is zeroed, the glue never names the member.
            const bool is_only_a_promise =
                !contains(owner.zeroed, member.text) &&
                std::ranges::count(owner.fields, path_within(member.text), &Field::path) > 0;
            if (owner_of(member.text) == owner.name.text && !is_only_a_promise) {
                field_for(owner, member, MemberUse::ignored, diagnostics_);
            }
        }
        const std::string& obstacle = owner.fields[0].obstacle;
        if (owner.copy != Copy::none && !obstacle.empty() && diagnostics_.error_count() == earlier_errors) {
            diagnostics_.error(owner.name.where, fmt::format("'{}' {}", owner.name.text, obstacle));
        }
    }

    // A copy has the struct's own size, and so none of these elements.
    void check_flexible(const Parameter& owner, const Field& field) {
        const bool is_copied = owner.copy != Copy::none && field.path.find("->") == std::string::npos;
        if (!is_copied && !is_undeclared(owner, field)) {
            return;
        }
        if (!is_copied && !interface_.device_variant) {
            interface_.is_blocking = true;
            return;
        }
        report(owner, field,
               "lies beyond the end of its struct, so a copy would lack its elements; make it a pointer, and "
               "name that with its extent");
    }

    void refuse_as_extent(const std::string& pointer) {
        for (const Parameter& parameter : interface_.parameters) {
            for (const Written& extent : parameter.extents) {
                if (extent.text == pointer) {
                    refuse_pointer_as_count(extent, diagnostics_);
                }
            }
        }
    }

    bool is_operand(const std::string& name) const {
        const std::optional<std::size_t> index = interface_.find(name);
        return index && interface_.parameters[*index].is_operand();
    }

    bool is_undeclared(const Parameter& owner, const Field& field) const {
        const std::string name = member_name(owner, field.path);
        const std::size_t arrow = field.path.find("->");
        const bool travels =
            arrow == std::string::npos || is_operand(member_name(owner, field.path.substr(0, arrow)));
        return travels && (field.path.empty() || !is_operand(name)) &&
               std::ranges::none_of(interface_.ignored,
                                    [&](const Written& member) { return is_part_of(name, member.text); });
    }

    std::string remedy_for(const Parameter& owner, const Field& field) const {
        const std::string name = member_name(owner, field.path);
        const bool has_pragma = is_in_code(interface_.name.where);
        const std::string ignore =
            fmt::format(fmt::runtime(has_pragma ? "add ignore({})" : "add ignore=\"{}\" to the interface"),
                        name) +
            " if no variant follows it";
        if (field.path.empty()) {
            return "pass plain data instead, and each array as an operand with its extent";
        }
        if (!owner.extents.empty() || owner.container != Container::none ||
            field.path.find("->") != std::string::npos) {
            return "hold an index instead, or " + ignore;
        }
        if (!field.obstacle.empty()) {
            return "it " + field.obstacle;
        }
        if (!field.operand_obstacle.empty()) {
            return "pass a pointer to what it holds, or " + ignore;
        }
        return has_pragma
                   ? fmt::format("add in({0}[n]) or inout({0}[n]) with its extent, or {1}", name, ignore)
                   : fmt::format("describe it as a parameter named '{}', or {}", name, ignore);
    }

    void report(const Parameter& owner, const Field& field, const std::string& fault) {
        const Location& where = field.where.source ? field.where : owner.name.where;
        const std::string message = fmt::format("'{}' {}", member_name(owner, field.path), fault);
        owner.has_doubtful_fields ? diagnostics_.warning(where, message) : diagnostics_.error(where, message);
        if (field.where.source) {
            diagnostics_.note(owner.name.where,
                              fmt::format("'{}' takes it in '{}'", interface_.name.text, owner.name.text));
        }
    }

    void refuse(const Parameter& owner, const Field& field) {
        report(owner, field,
               "holds a host address, which would mean nothing on a device; " + remedy_for(owner, field));
        diagnostics_.note(interface_.device_variant.where, "this variant runs on a device");
    }

    Interface& interface_;
    Diagnostics& diagnostics_;
};

}  // namespace

void settle_members(Interface& interface, Diagnostics& diagnostics) {
    MemberChecker(interface, diagnostics).check();
}

void check_pointers(Application& application, Diagnostics& diagnostics) {
    for (Interface& interface : application.interfaces) {
        if (interface.returns && interface.returns->is_pointer && interface.device_variant) {
            diagnostics.warning(
                interface.returns_where,
                fmt::format("'{}' returns a pointer, and one into an operand on a device would "
                            "mean nothing to the caller; return an index",
                            interface.name.text));
        }
        for (const Parameter& parameter : interface.parameters) {
            if (!parameter.fields.empty()) {
                PointerChecker(interface, diagnostics).check(parameter);
            }
        }
    }
}

}  // namespace tutti::tool
