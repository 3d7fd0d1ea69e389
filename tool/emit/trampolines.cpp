// Trampolines follow the source that defines their function. So they see its own types and static functions,
// and the real compiler checks every signature.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emit/calls.hpp"
#include "emit/members.hpp"
#include "ir/extent.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view support_header = R"(#ifndef TUTTI_GLUE_SUPPORT_H
#define TUTTI_GLUE_SUPPORT_H

#include <tutti/glue.h>
#include <tutti/members.h>

/* The instances of a template that a program calls, for its trainer. */
typedef struct tutti_instance {
    const tutti_interface* table;
    void (*rehearse)(const double* values);
    struct tutti_instance* next;
} tutti_instance;

#ifdef __cplusplus
#include <type_traits>

namespace tutti_glue {

/* Converts to two types and to no others, so that a function with another signature cannot be called. */
template <class TuttiType, class TuttiAlternative = TuttiType>
struct Exactly {
    const TuttiType& tutti_value;

    template <class TuttiWanted, class TuttiPlain = typename std::remove_cv<TuttiWanted>::type,
              class = typename std::enable_if<std::is_same<TuttiPlain, TuttiType>::value ||
                                              std::is_same<TuttiPlain, TuttiAlternative>::value>::type>
    operator TuttiWanted() const {
        return tutti_value;
    }
};

template <class TuttiPointer>
using MayAddConst = Exactly<TuttiPointer, const typename std::remove_pointer<TuttiPointer>::type*>;

template <class TuttiType>
TuttiType sample(std::true_type /*is a number*/, std::true_type /*has a default*/) {
    return 1;
}

template <class TuttiType>
TuttiType sample(std::false_type /*is a number*/, std::true_type /*has a default*/) {
    return TuttiType();
}

template <class TuttiType>
TuttiType sample(std::false_type /*is a number*/, std::false_type /*has a default*/) {
    alignas(TuttiType) static const unsigned char tutti_zeros[sizeof(TuttiType)] = {};
    return *static_cast<const TuttiType*>(static_cast<const void*>(tutti_zeros));
}

template <class TuttiType, class TuttiReturned>
void store_result(const tutti_argument& tutti_place, const TuttiReturned& tutti_value) {
    static_assert(std::is_same<const TuttiType, const TuttiReturned>::value,
                  "a variant must return its interface's type");
    *static_cast<TuttiReturned*>(tutti_place.data) = tutti_value;
}

}  // namespace tutti_glue

#define TUTTI_EXTERN extern "C"
#define TUTTI_NOEXCEPT noexcept
#define TUTTI_EXACTLY(argument, ...) (tutti_glue::Exactly<__VA_ARGS__>{argument})
#define TUTTI_READ_OPERAND(argument, ...) (tutti_glue::MayAddConst<__VA_ARGS__>{(__VA_ARGS__)(argument).data})
#define TUTTI_SAMPLE(...)                                              \
    tutti_glue::sample<__VA_ARGS__>(std::is_arithmetic<__VA_ARGS__>(), \
                                    std::is_default_constructible<__VA_ARGS__>())
#else
#define TUTTI_EXTERN extern
#define TUTTI_NOEXCEPT
#define TUTTI_EXACTLY(argument, ...) (argument)
#define TUTTI_READ_OPERAND(argument, ...) ((__VA_ARGS__)(argument).data)
#define TUTTI_SAMPLE(...) ((__VA_ARGS__){0})
#endif

/* A shared library shows its callers and its trainer the tables, and keeps its trampolines to itself. */
#define TUTTI_VISIBLE __attribute__((visibility("default")))
#define TUTTI_HIDDEN __attribute__((visibility("hidden")))

#define TUTTI_VALUE_IN(argument, ...) TUTTI_EXACTLY(*(const __VA_ARGS__*)(argument).data, __VA_ARGS__)
#define TUTTI_WRITTEN_OPERAND(argument, ...) TUTTI_EXACTLY((__VA_ARGS__)(argument).data, __VA_ARGS__)
#define TUTTI_ELEMENT(pointer, index) (tutti_fetch(&(pointer)[index], sizeof *(pointer)), (pointer)[index])
#define TUTTI_NUMBER(number, ...) TUTTI_EXACTLY((__VA_ARGS__)(number), __VA_ARGS__)

#endif
)";

constexpr std::string_view trampoline = R"(
@preamble@void @symbol@(@parameter@) {
@locals@    @call@;
@epilogue@}
@instances@)";

// In a function's type, a transparent union is compatible with each of its members.
constexpr std::string_view c_optional_const = R"(typedef union {
    __typeof__(@type@) tutti_plain;
    __typeof__(const @type@) tutti_const;
} __attribute__((transparent_union)) @name@;
)";

constexpr std::string_view c_signature_check = R"(typedef char @symbol@_needs_the_described_signature
    [__builtin_types_compatible_p(__typeof__(@function@), @returns@(@types@)) ? 1 : -1];
)";

// Outside the function, the length of a variable row has no name. In C, any constant is compatible with it.
std::string type_outside(const Entry& entry, Type type) {
    for (std::string& length : type.row_extents) {
        const bool is_variable = std::ranges::any_of(entry.parameters, [&](const Parameter& parameter) {
            return mention_of(parameter.name.text, length) != Mention::none;
        });
        length = is_variable ? "1" : length;
    }
    return type.declaring("");
}

std::string unpacked(const Entry& entry, std::size_t index) {
    const Parameter& parameter = entry.parameters[index];
    const std::string type = type_outside(entry, parameter.type);
    if (entry.kind == Entry::Kind::inputs) {
        return fmt::format("TUTTI_NUMBER(tutti_values[{}], {})", index, type);
    }
    if (parameter.container != Container::none) {
        return "tutti_given_" + parameter.name.text;
    }
    // A template's types are deduced from its arguments, so those must have the described types themselves.
    if (!entry.template_types.empty()) {
        return parameter.role == Parameter::Role::row_width
                   ? fmt::format("({})tutti_arguments[{}].row_stride", type, parameter.matrix)
                   : fmt::format("{}{}.data",
                                 parameter.is_operand() ? "(" + type + ")" : "*(const " + type + "*)",
                                 argument_in_trampoline(entry, index));
    }
    if (parameter.role == Parameter::Role::row_width) {
        return fmt::format("TUTTI_NUMBER(tutti_arguments[{}].row_stride, {})", parameter.matrix, type);
    }
    const char* macro = !parameter.is_operand()            ? "TUTTI_VALUE_IN"
                        : parameter.access == Access::read ? "TUTTI_READ_OPERAND"
                                                           : "TUTTI_WRITTEN_OPERAND";
    return fmt::format("{}({}, {})", macro, argument_in_trampoline(entry, index), type);
}

// C would convert the arguments without a word, so its check stands apart from the call.
std::string c_check_of(const Entry& entry) {
    std::string unions;
    Words types;
    for (const Parameter& parameter : entry.parameters) {
        const Type& type = parameter.type;
        types.push_back(type_outside(entry, type));
        if (parameter.access == Access::read && type.is_pointer && !type.is_const) {
            const std::string name = entry.symbol + "_takes_" + parameter.name.text;
            unions += fill(c_optional_const, {{"type", std::exchange(types.back(), name)}, {"name", name}});
        }
    }
    return unions + fill(c_signature_check, {{"symbol", entry.symbol},
                                             {"function", entry.function.text},
                                             {"returns", entry.returns},
                                             {"types", types.empty() ? "void" : joined(types, ", ")}});
}

std::string callee_of(const Entry& entry) {
    const Words& types = entry.template_types;
    const bool are_deduced = std::all_of(types.begin(), types.end(), [&](const std::string& type) {
        return std::any_of(entry.parameters.begin(), entry.parameters.end(),
                           [&](const Parameter& parameter) { return names_type(parameter, type); });
    });
    return entry.function.text + (are_deduced ? "" : template_arguments(types));
}

std::string call_of(const Entry& entry, Language language) {
    Words arguments;
    for (std::size_t i = 0; i < entry.parameters.size(); ++i) {
        arguments.push_back(unpacked(entry, i));
    }
    const std::string callee = callee_of(entry);
    std::string call = callee + "(" + joined(arguments, ",\n" + std::string(callee.size() + 5, ' ')) + ")";
    if (entry.returns == "void") {
        return call;
    }
    const std::size_t result = arguments.size() + entry.members.size();
    return language == Language::c
               ? fmt::format("*({}*)tutti_arguments[{}].data =\n    {}", entry.returns, result, call)
               : fmt::format("tutti_glue::store_result<{}>(tutti_arguments[{}],\n    {})", entry.returns,
                             result, call);
}

}  // namespace

std::string trampoline_of(const Entry& entry, Language language) {
    const bool is_inputs = entry.kind == Entry::Kind::inputs;
    const std::string name = is_inputs ? "tutti_values" : "tutti_arguments";
    const std::string parameter = (is_inputs ? "const double* " : "const tutti_argument* ") + name;
    const std::string head = template_head(entry.template_types);
    std::string preamble;
    if (entry.may_be_in_library && !entry.is_mentioned) {
        preamble = in_scope_of(entry.function.text, fmt::format("{}{} {}({});\n", head, entry.returns,
                                                                unqualified(entry.function.text),
                                                                parameter_list(entry.parameters)));
    }
    preamble += language == Language::c ? c_check_of(entry) : "";
    preamble += head.empty() ? fmt::format("TUTTI_EXTERN {}void {}({});\n", is_inputs ? "TUTTI_VISIBLE " : "",
                                           entry.symbol, parameter)
                             : head + "TUTTI_VISIBLE ";

    std::string locals = entry.parameters.empty() ? "    (void)" + name + ";\n" : "";
    for (std::size_t i = 0; i < entry.parameters.size(); ++i) {
        if (entry.parameters[i].container != Container::none) {
            locals += container_over_argument(entry.parameters[i], unpacked(entry, i), i);
        }
    }
    std::string instances;
    for (const std::string& types : entry.instances) {
        instances += fmt::format("template void {}<{}>({});\n", entry.symbol, types, parameter);
    }
    const StructsInTrampoline structs = structs_in_trampoline(entry);
    return fill(trampoline, {{"preamble", preamble},
                             {"symbol", entry.symbol},
                             {"parameter", parameter},
                             {"locals", locals + structs.before},
                             {"epilogue", structs.after},
                             {"call", call_of(entry, language)},
                             {"instances", instances}});
}

void emit_support_header(Files& files) {
    files[in_glue_folder("support.h")] = marked(support_header);
}

}  // namespace tutti::tool
