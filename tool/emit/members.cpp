#include "emit/members.hpp"

#include <fmt/core.h>

#include "ir/members.hpp"

namespace tutti::tool {
namespace {

using Copy = Parameter::Copy;

constexpr std::string_view refusal = R"(    if (@condition@) {
        TUTTI_REFUSE_STRUCT("@interface@: @reason@");
        return@result@;
    }
)";

constexpr std::string_view room_for_result =
    R"(    unsigned char tutti_before_@name@[sizeof *@name@], tutti_after_@name@[sizeof *@name@];
    __builtin_memcpy(tutti_before_@name@, @name@, sizeof *@name@);
    __builtin_memcpy(tutti_after_@name@, @name@, sizeof *@name@);
)";

// Bytes, since the struct may have const members, or no default constructor.
constexpr std::string_view patched_copy =
    R"(    unsigned char tutti_room_@name@[sizeof(@type@)] __attribute__((aligned(__alignof__(@type@))));
    @type@* const tutti_own_@name@ = (@type@*)tutti_copy_struct(tutti_room_@name@, &tutti_arguments[@index@]);
    const tutti_argument tutti_copy_@name@ = tutti_value_argument(tutti_own_@name@, sizeof(@type@));
@widths@    const tutti_member tutti_members_@name@[] = {
        @members@,
    };
    tutti_patch_struct(tutti_members_@name@, @count@);
)";

struct Patches {
    std::string widths;
    Words members;
};

Patches patches_of(const Entry& entry, const Parameter& owner) {
    Patches patches;
    const auto in_copy = [&](const std::string& member) {
        return fmt::format("tutti_own_{}->{}", owner.name.text, path_within(member));
    };
    const auto add = [&](const std::string& member, const std::string& value) {
        patches.members.push_back(
            fmt::format("{{\"{0}\", (void*)&{1}, sizeof {1}, {2}}}", member, in_copy(member), value));
    };
    for (std::size_t i = 0; i < entry.members.size(); ++i) {
        const Parameter& member = entry.members[i];
        const std::string& name = member.name.text;
        if (owner_of(name) != owner.name.text) {
            continue;
        }
        if (member.is_operand()) {
            add(name, fmt::format("&tutti_arguments[{}].data", entry.parameters.size() + i));
        } else if (member.role == Parameter::Role::row_width) {
            patches.widths +=
                fmt::format("    __typeof__({}) tutti_width_{} = tutti_arguments[{}].row_stride;\n",
                            in_copy(name), i, member.matrix);
            add(name, fmt::format("&tutti_width_{}", i));
        }
    }
    for (const std::string& member : owner.zeroed) {
        add(member, "NULL");
    }
    return patches;
}

std::string refusal_if(const Interface& interface, const std::string& condition, const std::string& reason) {
    return fill(refusal, {{"condition", condition},
                          {"interface", interface.name.text},
                          {"reason", reason},
                          {"result", interface.returns ? " tutti_result" : ""}});
}

// A variant writes to a copy, so the change would not show through another parameter.
std::string refusals_of_aliases(const Interface& interface, std::size_t index) {
    const Parameter& written = interface.parameters[index];
    std::string code;
    for (std::size_t i = 0; i < interface.parameters.size(); ++i) {
        const Parameter& other = interface.parameters[i];
        const bool is_struct_by_address =
            (other.copy != Copy::none || other.type.base == written.type.base) &&
            (other.type.is_pointer || other.type.is_reference) && !other.is_member;
        const bool is_checked_already = other.copy == Copy::returned && i <= index;
        if (is_struct_by_address && !is_checked_already) {
            code += refusal_if(
                interface,
                fmt::format("tutti_arguments_overlap(&tutti_arguments[{}], &tutti_arguments[{}])", index, i),
                fmt::format("'{0}' is written, and is the same struct as '{1}', which would not "
                            "show the changes; pass a copy of your own as '{1}'",
                            written.name.text, other.name.text));
        }
    }
    return code;
}

}  // namespace

StructsInWrapper structs_in_wrapper(const Interface& interface) {
    StructsInWrapper code;
    for (const Parameter& parameter : interface.parameters) {
        const std::string& name = parameter.name.text;
        if (parameter.copy != Copy::none) {
            code.before += fmt::format("    TUTTI_CHECK_COPYABLE({});\n", parameter.type.base);
        }
        if (parameter.copy != Copy::none && parameter.type.is_pointer) {
            code.before +=
                refusal_if(interface, "!" + name,
                           fmt::format("'{}' is a null pointer, but its members are operands", name));
        }
        if (parameter.copy == Copy::returned) {
            code.checks += refusals_of_aliases(interface, interface.find(name).value_or(0));
            code.before += fill(room_for_result, {{"name", name}});
            code.results.push_back(fmt::format("tutti_value_argument(tutti_after_{0}, sizeof *{0})", name));
            code.after += fmt::format(
                "    tutti_update_struct({0}, tutti_before_{0}, tutti_after_{0}, sizeof *{0});\n", name);
        }
    }
    if (interface.is_blocking) {
        code.before += "    char tutti_awaited = 0;\n";
        code.results.emplace_back("tutti_value_argument(&tutti_awaited, 1)");
    }
    return code;
}

Words further_results_of(const Interface& interface) {
    Words names;
    for (const Parameter& parameter : interface.parameters) {
        if (parameter.copy == Copy::returned) {
            names.push_back(c_string(parameter.name.text));
        }
    }
    if (interface.is_blocking) {
        names.emplace_back("TUTTI_HOST_POINTERS");
    }
    return names;
}

StructsInTrampoline structs_in_trampoline(const Entry& entry) {
    StructsInTrampoline code;
    std::size_t next_result =
        entry.parameters.size() + entry.members.size() + (entry.returns == "void" ? 0 : 1);
    for (std::size_t i = 0; i < entry.parameters.size(); ++i) {
        const Parameter& owner = entry.parameters[i];
        const Patches patches = patches_of(entry, owner);
        if (patches.members.empty()) {
            continue;
        }
        const std::string count = std::to_string(patches.members.size());
        code.before += fill(patched_copy, {{"name", owner.name.text},
                                           {"type", owner.type.base},
                                           {"index", std::to_string(i)},
                                           {"widths", patches.widths},
                                           {"members", joined(patches.members, ",\n        ")},
                                           {"count", count}});
        if (owner.type.is_pointer && !owner.type.is_const) {
            const bool returns = owner.copy == Copy::returned && entry.kind == Entry::Kind::run;
            code.after += fmt::format(
                "    tutti_return_struct(\"{0}\", tutti_own_{0}, &tutti_arguments[{1}], tutti_members_{0}, "
                "{2}, "
                "{3});\n",
                owner.name.text, i, count,
                returns ? fmt::format("&tutti_arguments[{}]", next_result++) : "NULL");
        }
    }
    return code;
}

std::string argument_in_trampoline(const Entry& entry, std::size_t index) {
    const Parameter& parameter = entry.parameters[index];
    return patches_of(entry, parameter).members.empty() ? fmt::format("tutti_arguments[{}]", index)
                                                        : "tutti_copy_" + parameter.name.text;
}

}  // namespace tutti::tool
