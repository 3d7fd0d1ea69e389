#include "scaffold/stubs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "emit/calls.hpp"
#include "ir/extent.hpp"
#include "ir/files.hpp"
#include "xml/writer.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view stub = R"(@includes@#include <tutti/variant.h>

@include@
@function@)";

constexpr std::string_view function = R"(@template@@returns@ @name@(@parameters@) {
    /* TODO: @advice@ */
@unused@    @fail@("@name@ is not written yet; write it, or delete @name@.xml");
@return@}
)";

constexpr std::string_view c_header_in_cxx = R"(/* The header is C, and nvcc reads it as C++. */
#define restrict __restrict__
#define _Bool bool
extern "C" {
@include@}
)";

constexpr std::string_view kernel = R"(__kernel void @name@(@parameters@) {
    /* TODO: compute item get_global_id(0). */
}
)";

const char* advice_for(Target target) {
    return target == Target::cpu      ? "compute it on one core."
           : target == Target::openmp ? "compute it under `#pragma omp parallel for`."
           : target == Target::cuda ? "launch a kernel on tutti_cuda_stream(). The pointers are the device's."
                                    : "enqueue the kernel from tutti_opencl_kernel(...) on "
                                      "tutti_opencl_queue(). Each pointer is a cl_mem.";
}

std::string stub_of(const Interface& interface, const Declaration& declared, Target target,
                    const std::string& name, const Path& folder) {
    Words parameters;
    std::string unused;
    for (const Parameter& parameter : as_given_to(target, interface.parameters)) {
        parameters.push_back(declaration_of(parameter, Form::declared));
        unused += fmt::format("    (void){};\n", parameter.name.text);
    }
    const bool is_c = !declared.is_cxx && target != Target::cuda;
    const std::string header = include_line(declared.file, folder);
    const std::string text = fill(
        function,
        {{"template", template_head(texts_of(interface.template_types))},
         {"returns", interface.return_type()},
         {"name", name},
         {"parameters", laid_out(parameters)},
         {"advice", advice_for(target)},
         {"unused", unused},
         {"fail", is_c ? "tutti_fail" : "throw tutti::Error"},
         {"return", interface.returns && is_c ? "    return (" + interface.return_type() + "){0};\n" : ""}});
    return fill(stub,
                {{"includes", target == Target::opencl ? "#include <CL/cl.h>\n" : ""},
                 {"include", is_c || declared.is_cxx ? header : fill(c_header_in_cxx, {{"include", header}})},
                 {"function", in_scope_of(interface.name.text, text)}});
}

// OpenCL C knows none of the author's types.
std::string kernel_of(const Interface& interface, const std::string& name) {
    Words parameters;
    for (const Parameter& parameter : interface.parameters) {
        const Type& type = parameter.type;
        const bool is_known =
            contains({"char", "short", "int", "long", "unsigned int", "unsigned long", "float", "double"},
                     type.base) ||
            contains(texts_of(interface.template_types), type.base);
        const bool is_reserved =
            contains({"global", "local", "constant", "kernel", "half", "uint", "ulong"}, parameter.name.text);
        const std::string base = is_known ? type.base : type.is_pointer ? "void" : "ulong";
        parameters.push_back(fmt::format(
            "{}{}{} {}{}", type.is_pointer ? (type.is_const ? "__global const " : "__global ") : "", base,
            type.is_pointer ? "*" : "", parameter.name.text + (is_reserved ? "_" : ""),
            is_known ? "" : " /* TODO: " + type.base + " */"));
    }
    return fill(kernel, {{"name", name}, {"parameters", laid_out(parameters)}});
}

}  // namespace

void add_scaffold(const Interface& declared_interface, const Path& folder, Files& files) {
    Interface interface = declared_interface;
    const Declaration declared = interface.declaration.value_or(Declaration());
    const std::string home = interface.identifier();
    std::map<std::string, std::string> remarks;
    for (Parameter& parameter : interface.parameters) {
        const Type& type = parameter.type;
        Words questions;
        if (type.is_pointer) {
            parameter.access = type.is_const ? Access::read : Access::readwrite;
            const bool lacks_extent = parameter.extents.empty() && parameter.container == Container::none;
            questions = {
                lacks_extent ? "add numElements, as \"n\" or \"rows,cols\", unless this is one element." : "",
                type.is_const ? "" : "Make it \"overwrite\" if each element is written and none is read."};
        } else if (type.kind == Type::Kind::integer) {
            questions = {"if this is a size, add range=\"1,1000000\" to train over."};
        }
        if (const std::string text = joined(questions, " "); !text.empty()) {
            remarks[parameter.name.text] = "TODO: " + text;
        }
    }
    files[home + ".xml"] = descriptor_of(interface, folder, remarks);
    for (const Target target : {Target::cpu, Target::openmp, Target::cuda, Target::opencl}) {
        const std::string name = unqualified(interface.name.text) + "_" + name_of(target);
        const Language language = target == Target::cuda ? Language::cuda
                                  : declared.is_cxx      ? Language::cxx
                                                         : Language::c;
        Variant variant;
        variant.name.text = interface.name.text + "_" + name_of(target);
        variant.target = target;
        const auto add = [&](const char* suffix, const std::string& text) {
            const Path file = Path(home) / (name + suffix);
            files[file] = text;
            variant.code.sources.push_back(
                {.file = folder / file, .where = {}, .is_compiled = is_compilable(file), .command = {}});
        };
        add(suffix_of(language), stub_of(interface, declared, target, name, folder / home));
        if (target == Target::opencl) {
            add(".cl", kernel_of(interface, name));
        }
        files[Path(home) / (name + ".xml")] = descriptor_of(variant, interface.name.text, folder / home);
    }
}

}  // namespace tutti::tool
