#include "opencl/launches.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compose/commands.hpp"
#include "inspect/layouts.hpp"
#include "ir/extent.hpp"
#include "ir/files.hpp"
#include "ir/kernels.hpp"
#include "ir/members.hpp"
#include "ir/phrases.hpp"

namespace tutti::tool {
namespace {

using Kind = Layout::Kind;

constexpr std::string_view launcher = R"(
#include <tutti/numbers.h>
#include <tutti/opencl.h>

@checks@static void @name@(@parameters@) {
    const tutti_grid tutti_sizes = {@dimensions@, {@items@}, {@group@}};
    const tutti_kernel_argument tutti_given[] = {
        @arguments@};
    tutti_opencl_launch("@kernel@", tutti_sizes, tutti_given, @count@);
}
)";

// OpenCL C has no static_assert. Its compilers are built on Clang, but need not be.
constexpr std::string_view type_check = R"(
#ifdef __clang__
typedef char @name@[__builtin_types_compatible_p(@type@, @wanted@) ? 1 : -1];
#else
typedef char @name@[sizeof(@type@) == sizeof(@wanted@) ? 1 : -1];
#endif
)";

constexpr std::string_view size_check_in_kernel =
    "\ntypedef char @name@[sizeof(@type@) == @bytes@ ? 1 : -1];\n";

const std::map<std::string, Layout> opencl_numbers = {
    {"char", {Kind::integer, 1, true}},  {"uchar", {Kind::integer, 1}},
    {"short", {Kind::integer, 2, true}}, {"ushort", {Kind::integer, 2}},
    {"int", {Kind::integer, 4, true}},   {"uint", {Kind::integer, 4}},
    {"long", {Kind::integer, 8, true}},  {"ulong", {Kind::integer, 8}},
    {"float", {Kind::real, 4}},          {"double", {Kind::real, 8}}};

// Empty if OpenCL C has no such number.
std::string opencl_name_of(const Layout& layout) {
    for (const auto& [name, number] : opencl_numbers) {
        if (number.kind == layout.kind && number.bytes == layout.bytes &&
            number.is_signed == layout.is_signed) {
            return name;
        }
    }
    return layout.kind == Kind::character ? "char" : "";
}

Layout layout_in_kernel(const std::string& type) {
    const auto found = opencl_numbers.find(type);
    return found != opencl_numbers.end() ? found->second : layout_by_spelling(type);
}

std::string obstacle_to_launch(const Interface& interface) {
    return interface.is_template()          ? "is a template"
           : !members_of(interface).empty() ? "names members of a struct"
           : interface.returns              ? "returns a value"
           : interface.has_containers()     ? "takes a container"
                                            : "";
}

class LauncherWriter {
public:
    LauncherWriter(const Interface& interface, Launch& launch, Kernel kernel, std::vector<Layout> layouts,
                   Diagnostics& diagnostics)
        : interface_(interface),
          launch_(launch),
          kernel_(std::move(kernel)),
          layouts_(std::move(layouts)),
          diagnostics_(diagnostics) {}

    std::string text(const std::string& name, Language language) {
        const std::vector<Parameter>& parameters = interface_.parameters;
        const auto shared = std::ranges::count(kernel_.parameters, false, &KernelParameter::is_local);
        if (static_cast<std::size_t>(shared) != parameters.size() ||
            !std::ranges::is_sorted(kernel_.parameters, {}, &KernelParameter::is_local)) {
            refuse(kernel_.name,
                   fmt::format("must take the {} parameters of '{}', and then only __local ones",
                               parameters.size(), interface_.name.text));
            return {};
        }
        Words arguments;
        Words checks;
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            compare(i);
            add_once(checks, size_check(element_of(parameters[i]), layouts_[i], language));
            arguments.push_back(
                parameters[i].is_operand()
                    ? fmt::format("tutti_kernel_buffer({})", parameters[i].name.text)
                    : fmt::format("tutti_kernel_value(&{0}, sizeof {0})", parameters[i].name.text));
        }
        append(arguments, local_arguments());
        const Words items = counts_in(launch_.items);
        const Words group = counts_in(launch_.group);
        if (items.size() > 3) {
            diagnostics_.error(launch_.items.where,
                               "a launch has at most three dimensions; multiply two of them");
        } else if (!group.empty() && group.size() != items.size()) {
            diagnostics_.error(
                launch_.group.where,
                "the group and the launch differ in their dimensions; give both as many sizes");
        }
        return fill(launcher, {{"checks", joined(checks, "")},
                               {"name", name},
                               {"parameters", parameter_list(as_given_to(Target::opencl, parameters))},
                               {"dimensions", std::to_string(items.size())},
                               {"items", joined(items, ", ")},
                               {"group", group.empty() ? "0" : joined(group, ", ")},
                               {"arguments", arguments.empty() ? "tutti_kernel_local(0)"
                                                               : joined(arguments, ",\n        ")},
                               {"kernel", kernel_.name.text},
                               {"count", std::to_string(arguments.size())}});
    }

private:
    void refuse(const Written& name, const std::string& fault) {
        diagnostics_.error(name.where, fmt::format("'{}' {}", name.text, fault));
        diagnostics_.note(interface_.name.where, "its interface is described here");
    }

    void compare(std::size_t index) {
        const Parameter& wanted = interface_.parameters[index];
        const KernelParameter& given = kernel_.parameters[index];
        if (const std::size_t meant = interface_.find(given.name.text).value_or(index); meant != index) {
            refuse(given.name,
                   fmt::format("is parameter {} here, and {} in the interface; reorder or rename it",
                               index + 1, meant + 1));
        } else if (given.is_pointer != wanted.is_operand()) {
            refuse(given.name, wanted.is_operand()
                                   ? "is an operand in the interface; make it a __global pointer"
                                   : "is a value in the interface; remove the '*'");
        } else if (wanted.access == Access::read && !given.is_const) {
            refuse(given.name, "is only read, by the interface; make it a pointer to const");
        } else {
            compare_types(given, wanted.type.base, layouts_[index]);
        }
    }

    void compare_types(const KernelParameter& given, const std::string& type, const Layout& layout) {
        // OpenCL's own bool has no fixed size, and can be no argument.
        const std::string wanted = layout.kind == Kind::logical ? "char" : opencl_name_of(layout);
        const std::string found =
            given.type == "bool" ? given.type : opencl_name_of(layout_in_kernel(given.type));
        const std::string check = fmt::format("{}_of_{}_must_be", given.name.text, kernel_.name.text);
        if (layout.kind == Kind::nothing) {
            return;
        }
        if (layout.kind == Kind::unknown) {
            refuse(given.name,
                   fmt::format("cannot be compared with the interface: '{}' {}", type, layout.obstacle));
        } else if (wanted.empty() && layout.kind != Kind::record && layout.kind != Kind::complex) {
            refuse(given.name, fmt::format("cannot be a '{}' in OpenCL; write a host function", type));
        } else if (!found.empty() && found != wanted) {
            refuse(given.name, fmt::format("has the type '{}', and '{}' in the interface; write '{}'",
                                           given.type, type, wanted.empty() ? type : wanted));
        } else if (wanted.empty()) {
            launch_.type_checks +=
                fill(size_check_in_kernel, {{"name", fmt::format("{}_{}_bytes", check, layout.bytes)},
                                            {"type", given.type},
                                            {"bytes", std::to_string(layout.bytes)}});
        } else if (found.empty()) {
            launch_.type_checks +=
                fill(type_check, {{"name", check + "_" + wanted}, {"type", given.type}, {"wanted", wanted}});
        }
    }

    // It may use the kernel's names for the parameters, or the interface's.
    std::string count_of(Written expression) {
        parse(expression, diagnostics_, check_expression);
        for (std::size_t i = 0; i < interface_.parameters.size(); ++i) {
            expression.text = with_name_replaced(expression.text, kernel_.parameters[i].name.text,
                                                 interface_.parameters[i].name.text);
        }
        for (const Parameter& parameter : interface_.parameters) {
            if (parameter.is_operand() && names_parameter(interface_, expression.text, parameter.name.text)) {
                diagnostics_.error(
                    expression.where,
                    fmt::format("'{}' is on the device, so it cannot size a launch; use the values",
                                parameter.name.text));
            }
        }
        return widened(interface_, expression.text);
    }

    Words counts_in(const Written& list) {
        Words counts;
        for (const Written& item : items_of(list)) {
            counts.push_back(count_of(item));
        }
        return counts;
    }

    // A type of the kernel's own is known if one of the interface's parameters has it too. Otherwise zero.
    std::size_t element_bytes_of(const KernelParameter& local) const {
        for (std::size_t i = 0; i < layouts_.size(); ++i) {
            if (kernel_.parameters[i].type == local.type && layouts_[i].bytes > 0) {
                return layouts_[i].bytes;
            }
        }
        return layout_in_kernel(local.type).bytes;
    }

    Words local_arguments() {
        std::map<std::string, Written> lengths;
        for (const Written& item : items_of(launch_.locals)) {
            const std::size_t open = item.text.find('[');
            if (open == std::string::npos || !item.text.ends_with(']')) {
                diagnostics_.error(item.where, "local memory needs a name and a length; write 'sums[BLOCK]'");
                return {};
            }
            lengths[trimmed(item.text.substr(0, open))] = {
                item.text.substr(open + 1, item.text.size() - open - 2), item.where};
        }
        Words arguments;
        for (std::size_t i = layouts_.size(); i < kernel_.parameters.size(); ++i) {
            const KernelParameter& local = kernel_.parameters[i];
            const auto length = lengths.extract(local.name.text);
            if (!length || !length.mapped()) {
                diagnostics_.error(
                    local.name.where,
                    fmt::format("'{0}' has no length; state it as local '{0}[BLOCK]', say", local.name.text));
            } else if (element_bytes_of(local) == 0) {
                diagnostics_.error(
                    local.name.where,
                    fmt::format("the size of '{}' is not known here; declare a __local array in "
                                "the kernel's body instead",
                                local.type));
            } else {
                arguments.push_back(fmt::format("tutti_kernel_local({} * (size_t){})",
                                                element_bytes_of(local), count_of(length.mapped())));
            }
        }
        for (const auto& [name, length] : lengths) {
            diagnostics_.error(length.where,
                               fmt::format("'{}' has no __local parameter '{}'; name one that it has",
                                           kernel_.name.text, name));
        }
        return arguments;
    }

    const Interface& interface_;
    Launch& launch_;
    Kernel kernel_;
    std::vector<Layout> layouts_;
    Diagnostics& diagnostics_;
};

std::optional<Kernel> kernel_of(const Variant& variant, Diagnostics& diagnostics) {
    const Written& name = variant.launch.kernel;
    Words names;
    std::vector<Kernel> found;
    for (const Source& source : variant.code.sources) {
        if (!holds_kernels(source.file)) {
            continue;
        }
        for (Kernel& kernel :
             kernels_in(std::make_shared<const SourceText>(shown(source.file), read_file(source.file)))) {
            names.push_back(kernel.name.text);
            if (kernel.name.text == name.text) {
                found.push_back(std::move(kernel));
            }
        }
    }
    if (found.empty()) {
        diagnostics.error(name.where,
                          fmt::format("no file of this variant defines a kernel '{}'{}", name.text,
                                      suggestion(name.text, names, "give it its kernel's name")));
    } else if (found.size() > 1) {
        diagnostics.error(found[1].name.where,
                          fmt::format("a second kernel '{}'; move the #if lines into one body", name.text));
    }
    return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

// The host function sees the interface's header and the flags, but nothing of the kernel's file.
void check_names_in(const Written& list, const Interface& interface, const Kernel& kernel, const Unit& host,
                    Diagnostics& diagnostics) {
    Words known;
    for (const KernelParameter& parameter : kernel.parameters) {
        known.push_back(parameter.name.text);
    }
    for (const std::string& name : foreign_names(interface, list.text)) {
        const bool is_visible = contains(known, name) || mention_in(host, name) != Mention::none ||
                                mention_of(name, replaced(host.flags, "-D", " ")) != Mention::none;
        const bool is_own =
            !may_be_the_systems(name, list.text) && host.flags.find("-include") == std::string::npos;
        if (!is_visible && (is_own || !near_miss(name, known).empty() ||
                            kernel.name.where.source->text.find("define " + name) != std::string::npos)) {
            diagnostics.error(list.where,
                              fmt::format("'{}' is unknown outside the kernel's file{}", name,
                                          suggestion(name, known, "make it a tunable, even of one value")));
        }
    }
}

// Only a header can be compiled again for its types. Null if the interface has none.
const Source* header_of(const Interface& interface) {
    const std::optional<Declaration>& declared = interface.declaration;
    return declared && is_header(declared->file) && !declared->code.sources.empty()
               ? declared->code.sources.data()
               : nullptr;
}

void give_host(const Plan& plan, const Interface& interface, Variant& variant, Diagnostics& diagnostics) {
    std::vector<Source>& sources = variant.code.sources;
    const Location& where = variant.name.where;
    if (const std::string obstacle = obstacle_to_launch(interface); !obstacle.empty()) {
        diagnostics.error(where, fmt::format("'{}' {}, so a kernel alone cannot be its variant; write a host "
                                             "function that launches it",
                                             interface.name.text, obstacle));
    } else if (!variant.launch.items) {
        diagnostics.error(where, "a kernel needs its number of items; add an attribute such as launch=\"n\"");
    } else if (variant.target != Target::opencl || variant.prepare ||
               !std::ranges::all_of(sources, holds_kernels, &Source::file)) {
        diagnostics.error(variant.launch.items.where,
                          "only an OpenCL variant with no host code has a launch; remove one or the other");
    }
    if (variant.name.text == unqualified(interface.name.text)) {
        variant.name.text += "_opencl";
    }
    const bool needs_cxx = parameter_list(interface.parameters).find("::") != std::string::npos;
    const Source* header = header_of(interface);
    sources.insert(sources.begin(),
                   header != nullptr ? *header : bare_source(plan, needs_cxx ? Language::cxx : Language::c));
    sources[0].where = where;
}

}  // namespace

void give_kernels_a_host(Plan& plan, Diagnostics& diagnostics) {
    for (Interface& interface : plan.application.interfaces) {
        for (Variant& variant : interface.variants) {
            if (variant.launch) {
                give_host(plan, interface, variant, diagnostics);
            }
        }
    }
}

void write_launchers(Plan& plan, const Files& headers, Diagnostics& diagnostics) {
    for (Interface& interface : plan.application.interfaces) {
        if (std::ranges::none_of(interface.variants, [](const Variant& one) { return !!one.launch; })) {
            continue;
        }
        std::vector<TypeQuestion> questions;
        questions.reserve(interface.parameters.size());
        for (const Parameter& parameter : interface.parameters) {
            questions.push_back({&interface, element_of(parameter)});
        }
        std::vector<Layout> layouts = layouts_of(questions, plan, headers);
        for (std::size_t i = 0;
             i < layouts.size() && interface.declaration && header_of(interface) == nullptr; ++i) {
            if (layout_by_spelling(questions[i].type).kind == Kind::unknown) {
                layouts[i] = {.obstacle = "is known to one source only; declare the interface in a header"};
            }
        }
        for (Variant& variant : interface.variants) {
            const auto entry =
                std::ranges::find(plan.entries, run_symbol(interface, variant), &Entry::symbol);
            if (!variant.launch || entry == plan.entries.end()) {
                continue;
            }
            entry->function.text = entry->symbol + "_launch";
            entry->candidates = {entry->unit = variant.code.sources[0].unit};
            entry->is_mentioned = true;
            if (const std::optional<Kernel> kernel = kernel_of(variant, diagnostics)) {
                for (const Written& list :
                     {variant.launch.items, variant.launch.group, variant.launch.locals}) {
                    check_names_in(list, interface, *kernel, plan.units[entry->unit], diagnostics);
                }
                entry->definition = LauncherWriter(interface, variant.launch, *kernel, layouts, diagnostics)
                                        .text(entry->function.text, plan.units[entry->unit].language);
            }
        }
    }
}

}  // namespace tutti::tool
