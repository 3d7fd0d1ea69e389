// Templates. The tables hold a pattern of each, from which C++ makes a table for every instance that is
// called.

#include <fmt/core.h>

#include <algorithm>

#include "emit/calls.hpp"
#include "ir/extent.hpp"
#include "ir/members.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view instances_header = R"(#ifndef TUTTI_GLUE_INSTANCES_H
#define TUTTI_GLUE_INSTANCES_H

#include <cxxabi.h>

#include <cstdlib>
#include <initializer_list>
#include <string>
#include <typeinfo>
#include <utility>
#include <vector>

#include "support.h"

namespace tutti_glue {

struct TypeArgument {
    std::string name;
    std::string kernel_option;
};

template <class TuttiType>
TypeArgument type_argument(const char* macro) {
    char* readable = abi::__cxa_demangle(typeid(TuttiType).name(), nullptr, nullptr, nullptr);
    const std::string name = readable != nullptr ? readable : typeid(TuttiType).name();
    std::free(readable);

    /* OpenCL C has no namespaces, and one word for an integer of each size. */
    const std::string plain = name.substr(0, name.find('<'));
    std::string in_kernels = plain.substr(plain.find_last_of(": ") + 1);
    if (std::is_integral<TuttiType>::value) {
        const size_t bytes = sizeof(TuttiType);
        in_kernels = std::string(std::is_signed<TuttiType>::value ? "" : "u") +
                     (bytes == 1 ? "char" : bytes == 2 ? "short" : bytes == 4 ? "int" : "long");
    }
    return {name, std::string(" -D") + macro + "=" + in_kernels};
}

/* Null where a variant is compiled apart, or by nvcc, and not for this instance. */
struct Entries {
    tutti_entry run;
    tutti_entry prepare;
};

class Instance {
public:
    Instance(const tutti_interface& pattern, tutti_instance*& list, void (*rehearse)(const double*),
             std::initializer_list<TypeArgument> types, std::initializer_list<Entries> entries)
        : table_(pattern),
          variants_(pattern.variants, pattern.variants + pattern.variant_count),
          kernels_(pattern.variant_count),
          options_(pattern.variant_count),
          state_(nullptr),
          link_{&table_, rehearse, list} {
        std::string macros;
        for (const TypeArgument& type : types) {
            name_ += (name_.empty() ? "" : ", ") + type.name;
            macros += type.kernel_option;
        }
        for (size_t index = 0; index < variants_.size(); ++index) {
            complete(index, entries.begin()[index], macros);
        }
        table_.variants = variants_.data();
        table_.state = &state_;
        table_.instance = name_.c_str();
        list = &link_;
        tutti_register(&table_);
    }

    const tutti_interface* table() const { return &table_; }

private:
    static int suits_no_platform() { return 0; }
    static void is_never_run(const tutti_argument*) { std::abort(); }

    void complete(size_t index, const Entries& entries, const std::string& macros) {
        tutti_variant& variant = variants_[index];
        variant.run = entries.run;
        variant.prepare = entries.prepare;
        if (entries.run == nullptr) {
            variant.run = is_never_run;
            variant.suits_platform = suits_no_platform;
            variant.constraints = "it must be compiled for these types; list them as an instance";
        }
        if (variant.opencl != nullptr) {
            kernels_[index] = *variant.opencl;
            options_[index] = (variant.opencl->options != nullptr ? variant.opencl->options : "") + macros;
            kernels_[index].options = options_[index].c_str();
            variant.opencl = &kernels_[index];
        }
    }

    tutti_interface table_;
    std::vector<tutti_variant> variants_;
    std::vector<tutti_opencl> kernels_;
    std::vector<std::string> options_;
    std::string name_;
    void* state_;
    tutti_instance link_;
};

/* To use this anywhere in a program makes the table before main. */
template <const tutti_interface* (*tutti_make)()>
struct Registered {
    static const tutti_interface* made;
    static const tutti_interface* table() { return made != nullptr ? made : tutti_make(); }
};
template <const tutti_interface* (*tutti_make)()>
const tutti_interface* Registered<tutti_make>::made = tutti_make();

template <class TuttiElement>
TuttiElement* elements_of(TuttiElement* pointer, int);
template <class TuttiContainer>
auto elements_of(TuttiContainer&& container, long) -> decltype(container.place().data);
template <class TuttiRange>
auto elements_of(TuttiRange&& range, ...) -> decltype(range.data());

/* The type that the caller named, or else that of the operand's elements. */
template <class TuttiGiven, class TuttiOperand>
using Chosen = typename std::conditional<
    std::is_void<TuttiGiven>::value,
    typename std::remove_cv<
        typename std::remove_pointer<decltype(elements_of(std::declval<TuttiOperand>(), 0))>::type>::type,
    TuttiGiven>::type;

template <class TuttiType>
using NotDeduced = typename std::enable_if<true, TuttiType>::type;

template <class TuttiOperand>
using IsRange = std::is_class<typename std::decay<TuttiOperand>::type>;

}  // namespace tutti_glue

#endif
)";

constexpr std::string_view instance_table =
    R"(TUTTI_EXTERN TUTTI_VISIBLE tutti_instance* tutti_@name@_instances;
@declarations@
/* One table an instance, for the whole program. It lasts as long as the runtime may. */
@template@const tutti_interface* tutti_@name@_instance() {
    static const tutti_glue::Instance* const tutti_made = new tutti_glue::Instance(
        @table@, tutti_@name@_instances, @rehearse@,
        {@types@},
        {@entries@});
    return tutti_made->table();
}

)";

constexpr std::string_view deducing_overload = R"(
template <@template_parameters@,
          typename std::enable_if<@some_range@, int>::type = 0>
static inline @returns@ @name@(@parameters@) {
    return tutti_@name@_on_operands@types@(@arguments@);
}
)";

constexpr std::string_view openmp_check = R"(#if !defined(_OPENMP) && !defined(__CUDACC__)
#error "@variant@ is compiled with its callers, and needs OpenMP; give them -fopenmp, or in CMake link OpenMP::OpenMP_CXX, as PUBLIC, to" @library@
#endif
)";

std::string entry_declaration(const Words& types, const Variant& variant, const std::string& symbol) {
    const auto declaration = [&](std::string_view attribute) {
        return fmt::format("{}{}void {}(const tutti_argument* tutti_arguments);\n", template_head(types),
                           attribute, symbol);
    };
    // Weak, since another source file defines it, and perhaps not for these types.
    const std::string elsewhere = declaration("__attribute__((weak)) TUTTI_VISIBLE ");
    if (variant.is_included && variant.target == Target::cuda) {
        return "#ifdef __CUDACC__\n" + declaration("") + "#else\n" + elsewhere + "#endif\n";
    }
    return variant.is_included ? declaration("") : elsewhere;
}

}  // namespace

void emit_instances_header(Files& files) {
    files[in_glue_folder("instances.h")] = marked(instances_header);
}

std::string instance_table_of(const Interface& interface, const Options& options) {
    const Words types = texts_of(interface.template_types);
    const std::string arguments = template_arguments(types);
    std::string declarations;
    Words entries;
    for (const Variant& variant : interface.variants) {
        const std::string run = run_symbol(interface, variant);
        const std::string prepare = prepare_symbol(interface, variant);
        declarations += entry_declaration(types, variant, run);
        declarations += variant.prepare ? entry_declaration(types, variant, prepare) : "";
        entries.push_back(
            fmt::format("{{{}, {}}}", run + arguments, variant.prepare ? prepare + arguments : "nullptr"));
    }
    const bool has_rehearsal = !rehearsal_of(interface).empty();
    if (has_rehearsal) {
        declarations += fmt::format("{}void {}(const double* tutti_values);\n", template_head(types),
                                    rehearse_symbol(interface));
    }
    Words type_arguments;
    for (const std::string& type : types) {
        type_arguments.push_back(fmt::format("tutti_glue::type_argument<{0}>(\"{0}\")", type));
    }
    return fill(instance_table,
                {{"name", interface.identifier()},
                 {"declarations", declarations},
                 {"template", template_head(types)},
                 {"table", table_symbol(interface, options)},
                 {"rehearse", has_rehearsal ? rehearse_symbol(interface) + arguments : "nullptr"},
                 {"types", joined(type_arguments, ", ")},
                 {"entries", joined(entries, ",\n         ")}});
}

std::string deducing_overload_of(const Interface& interface) {
    const std::vector<Parameter> all = declared_parameters(interface);
    const Words types = texts_of(interface.template_types);
    Words given;
    Words chosen;
    Words from_operands;
    for (const std::string& type : types) {
        const auto holder = std::find_if(all.begin(), all.end(), [&](const Parameter& parameter) {
            return parameter.is_plain_operand() && parameter.type.is_pointer && parameter.type.base == type;
        });
        given.push_back(holder == all.end() ? "class " + type : "class TuttiGiven_" + type + " = void");
        if (holder != all.end()) {
            from_operands.push_back(type);
            chosen.push_back(fmt::format("class {0} = tutti_glue::Chosen<TuttiGiven_{0}, TuttiOf_{1}>", type,
                                         holder->name.text));
        }
    }
    Words parameters;
    Words arguments;
    Words ranges;
    for (Parameter parameter : all) {
        const std::string& name = parameter.name.text;
        arguments.push_back(name);
        if (parameter.is_plain_operand()) {
            given.push_back("class TuttiOf_" + name);
            ranges.push_back(fmt::format("tutti_glue::IsRange<TuttiOf_{}>::value", name));
            parameters.push_back(fmt::format("TuttiOf_{0}&& {0}", name));
            continue;
        }
        if (std::any_of(from_operands.begin(), from_operands.end(),
                        [&](const std::string& type) { return names_type(parameter, type); })) {
            parameter.type.base = "tutti_glue::NotDeduced<" + parameter.type.base + ">";
        }
        parameters.push_back(declaration_of(parameter, Form::pointers));
    }
    append(given, chosen);
    return fill(deducing_overload, {{"template_parameters", joined(given, ",\n          ")},
                                    {"some_range", joined(ranges, " || ")},
                                    {"returns", interface.return_type()},
                                    {"name", unqualified(interface.name.text)},
                                    {"parameters", laid_out(parameters)},
                                    {"types", template_arguments(types)},
                                    {"arguments", joined(arguments, ", ")}});
}

std::string template_variants_of(const Plan& plan, const Interface& interface) {
    std::string text;
    for (const Variant& variant : interface.variants) {
        if (!variant.is_included) {
            continue;
        }
        std::string part;
        for (const Written& required : variant.requirements) {
            const std::string wrapper = wrapper_file(required.text, plan.options);
            part += fmt::format("#include \"{}{}\"\n", plan.options.library ? "" : "../", wrapper);
        }
        if (const Source* source = included_source(variant)) {
            part += include_once(plan, source->file, plan.folder / glue_folder);
        }
        if (plan.options.library && variant.target == Target::openmp) {
            part += fill(openmp_check,
                         {{"variant", variant.title}, {"library", c_string(plan.options.library->name)}});
        }
        part += trampoline_of(entry_of(interface, variant, Entry::Kind::run), Language::cxx);
        part += variant.prepare
                    ? trampoline_of(entry_of(interface, variant, Entry::Kind::prepare), Language::cxx)
                    : "";
        text += variant.target == Target::cuda ? "\n#ifdef __CUDACC__\n" + part + "#endif\n" : part;
    }
    return text;
}

}  // namespace tutti::tool
