#include "xml/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "ir/options.hpp"
#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

// An empty value means the same as none, and is left out.
void set(pugi::xml_node element, Attributes attributes) {
    for (const auto& [name, value] : attributes) {
        if (!value.empty()) {
            element.append_attribute(name) = value.c_str();
        }
    }
}

pugi::xml_node add(pugi::xml_node parent, const char* name, Attributes attributes = {}) {
    const pugi::xml_node element = parent.append_child(name);
    set(element, attributes);
    return element;
}

// The list appears with its first item.
pugi::xml_node add_to_list(pugi::xml_node owner, const std::string& item, Attributes attributes) {
    const std::string name = item + "s";
    const pugi::xml_node list = owner.child(name.c_str());
    return add(list.empty() ? add(owner, name.c_str()) : list, item.c_str(), attributes);
}

std::string listed(const std::vector<Written>& items, std::string_view separator = ",") {
    return joined(texts_of(items), separator);
}

std::string switch_text(bool is_on) {
    return is_on ? "true" : "";
}

std::string access_text(const Parameter& parameter) {
    switch (parameter.access) {
        case Access::read:
            return "read";
        case Access::readwrite:
            return parameter.is_output ? "write" : "readwrite";
        case Access::overwrite:
            return "overwrite";
        default:
            return {};
    }
}

// Bounds with a decimal point keep a range that has no step from being taken for one of integers.
std::string range_text(const Range& range) {
    return range.step == 0 ? fmt::format("{:#},{:#}", range.low, range.high)
                           : fmt::format("{},{},{}", range.low, range.high, range.step);
}

std::string type_text(const Parameter& parameter) {
    if (parameter.container == Container::none) {
        return parameter.type.is_reference ? "const " + parameter.type.base + "&"
                                           : parameter.type.declaring("");
    }
    const char* name = parameter.container == Container::vector   ? "Vector"
                       : parameter.container == Container::matrix ? "Matrix"
                                                                  : "VariablePtr";
    return fmt::format("{}peppher::{}", parameter.type.is_const ? "const " : "", name);
}

void write_parameter(pugi::xml_node interface, const Parameter& parameter) {
    const Csr csr = parameter.csr.value_or(Csr{});
    add_to_list(interface, "parameter",
                {{"name", parameter.name.text},
                 {"type", type_text(parameter)},
                 {"elemType", parameter.container == Container::none ? "" : parameter.type.base},
                 {"accessMode", access_text(parameter)},
                 {"numElements", listed(parameter.extents)},
                 {"partition", listed(parameter.partition)},
                 {"descRowWidth", parameter.row_width.text},
                 {"csr_nrows", csr.rows.text},
                 {"csr_row_offsets", csr.offsets.text},
                 {"csr_col_indices", csr.columns.text},
                 {"csr_first", csr.first.text},
                 {"range", parameter.range ? range_text(*parameter.range) : ""}});
}

void write_code(pugi::xml_node owner, const Code& code, const Path& folder, const std::string& output = {}) {
    for (const Source& source : code.sources) {
        const pugi::xml_node file =
            add_to_list(owner, "sourceFile", {{"name", reached_from(folder, source.file)}});
        const bool would_be_built =
            !source.is_compiled && !source.command.compiler && is_compilable(source.file);
        const std::string compiler = would_be_built ? "NULL" : source.command.compiler.text;
        if (!compiler.empty() || source.command.flags) {
            add(add(file, "compilation"), "compiler",
                {{"name", compiler}, {"flags", source.command.flags.text}});
        }
    }
    if (code.link.compiler || code.link.flags || !output.empty()) {
        add(add(add_to_list(owner, "sourceFile", {}), "compilation"), "compiler",
            {{"type", "link"},
             {"name", code.link.compiler.text},
             {"flags", code.link.flags.text},
             {"output", output}});
    }
}

void write_requirements(pugi::xml_node owner, const std::vector<Written>& requirements) {
    std::set<std::string_view> names;
    for (const Written& requirement : requirements) {
        if (names.insert(requirement.text).second) {
            add_to_list(owner, "requiredInterface", {{"name", requirement.text}});
        }
    }
}

// PEPPHER looks for the kernel's name on the kernel file, and for all else on the first source.
void mark_sources(pugi::xml_node files, const Variant& variant) {
    set(files.first_child(), {{"type", variant.is_defined_elsewhere ? "include" : variant.is_template.text},
                              {"starpu_opencl_program", variant.opencl.program_global.text},
                              {"cl_kernel", variant.opencl.kernel_global.text},
                              {"cl_command_queue", variant.opencl.queue_global.text}});
    const pugi::xml_node kernels = files.find_child([](pugi::xml_node file) {
        return std::string_view(file.attribute("name").value()).ends_with(".cl");
    });
    set(kernels.empty() ? files.first_child() : kernels, {{"kernel", variant.opencl.kernel.text}});
}

void write_variant(pugi::xml_node interface, const Variant& variant, const Path& folder) {
    const pugi::xml_node element =
        add(interface, "implementation",
            {{"name", variant.name.text},
             {"target", name_of(variant.target)},
             {"prepare", joined({variant.prepare.text, listed(variant.prepare_inputs)}, ":")},
             {"launch", variant.launch.items.text},
             {"group", variant.launch.group.text},
             {"local", variant.launch.locals.text},
             {"async", switch_text(static_cast<bool>(variant.is_async))}});
    write_code(element, variant.code, folder);
    mark_sources(element.child("sourceFiles"), variant);
    write_requirements(element, variant.requirements);
    for (const Written& constraint : variant.constraints) {
        add_to_list(element, "constraint", {{"expr", constraint.text}});
    }
    for (const Tunable& tunable : variant.tunables) {
        add_to_list(element, "tunable",
                    {{"name", tunable.name.text}, {"values", joined(tunable.values, ",")}});
    }
}

void write_interface(pugi::xml_node component, const Interface& interface, const Path& folder) {
    const auto disables = [&](Target target) {
        const std::vector<Target>& targets = interface.disabled_targets;
        return switch_text(std::find(targets.begin(), targets.end(), target) != targets.end());
    };
    const pugi::xml_node element = add(component, "interface",
                                       {{"name", interface.name.text},
                                        {"returns", interface.returns ? interface.returns->spelling() : ""},
                                        {"templateTypes", listed(interface.template_types)},
                                        {"instances", listed(interface.instances, ";")},
                                        {"inputs", interface.inputs.text},
                                        {"flops", interface.flops.text},
                                        {"tolerance", interface.tolerance.text},
                                        {"split", interface.splitting.extent.text},
                                        {"halo", listed(interface.splitting.halos)},
                                        {"reduce", listed(interface.splitting.reductions)},
                                        {"cost", interface.splitting.cost.text},
                                        {"ignore", listed(interface.ignored)},
                                        {"blocking", switch_text(interface.is_blocking)},
                                        {"disableCPU", disables(Target::cpu)},
                                        {"disableCUDA", disables(Target::cuda)},
                                        {"disableOpenCL", disables(Target::opencl)}});
    if (const std::optional<Declaration>& declared = interface.declaration) {
        set(element, {{"declaredIn", reached_from(folder, declared->file)},
                      {"languages", joined({declared->is_c ? "C" : "", declared->is_cxx ? "C++" : ""}, ",")},
                      {"externC", switch_text(declared->has_c_linkage)},
                      {"noexcept", switch_text(declared->is_noexcept)}});
    }
    for (const Parameter& parameter : interface.parameters) {
        write_parameter(element, parameter);
    }
    for (const Feature& feature : interface.features) {
        add(element, "feature", {{"name", feature.name.text}, {"expr", feature.expression.text}});
    }
    write_code(element, interface.training_code, folder);
    for (const Variant& variant : interface.variants) {
        write_variant(element, variant, folder);
    }
}

pugi::xml_node add_root(pugi::xml_document& document) {
    return add(document.root(), "component", {{"xmlns", "http://www.peppher.eu/ComponentMetaData0.1"}});
}

std::string text_of(const pugi::xml_document& document) {
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace

std::string descriptor_of(const Interface& interface, const Path& folder,
                          const std::map<std::string, std::string>& remarks) {
    pugi::xml_document document;
    const pugi::xml_node component = add_root(document);
    write_interface(component, interface, folder);
    pugi::xml_node parameters = component.child("interface").child("parameters");
    for (const auto& [name, remark] : remarks) {
        const pugi::xml_node parameter = parameters.find_child_by_attribute("name", name.c_str());
        parameters.insert_child_before(pugi::node_comment, parameter).set_value((" " + remark + " ").c_str());
    }
    return text_of(document);
}

std::string descriptor_of(const Variant& variant, const std::string& interface, const Path& folder) {
    pugi::xml_document document;
    const pugi::xml_node component = add_root(document);
    write_variant(component, variant, folder);
    add_to_list(component.child("implementation"), "providedInterface", {{"name", interface}});
    return text_of(document);
}

std::string descriptor_of(const Application& application, const Path& folder) {
    pugi::xml_document document;
    const pugi::xml_node component = add_root(document);
    if (application.program) {
        const pugi::xml_node program = add(component, "implementation", {{"name", "main"}});
        write_code(program, application.code, folder,
                   application.program.text == "main" ? "" : application.program.text);
        write_requirements(program, application.requirements);
    }
    for (const Interface& interface : application.interfaces) {
        write_interface(component, interface, folder);
    }
    return text_of(document);
}

}  // namespace tutti::tool
