#include <fmt/core.h>

#include <algorithm>

#include "ir/options.hpp"
#include "ir/tokens.hpp"
#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

const std::vector<Element>& source_files(const Element& owner) {
    return owner.child("sourceFiles").children;
}

const Element& compiler_of(const Element& source_file) {
    return source_file.child("compilation").child("compiler");
}

// A compiler's name, flags and output may each be a child element or an attribute.
Written setting(const Element& source_file, std::string_view name) {
    const Element& compiler = compiler_of(source_file);
    return compiler ? compiler.setting(name) : Written{{}, source_file.where};
}

bool is_link_step(const Element& source_file) {
    return lower_case(compiler_of(source_file).attribute("type").text) == "link";
}

bool is_supplied_elsewhere(const Element& owner) {
    return !source_files(owner).empty() && source_files(owner)[0].attribute("type").text == "include";
}

// PEPPHER never opened a header that was listed, so descriptors name ones that are elsewhere, or generated.
bool is_absent_header(const Written& name, const std::vector<Path>& folders) {
    return is_header(name.text) && !first_existing(name.text, folders);
}

void check_types(const Element& source_file, Diagnostics& diagnostics) {
    if (const Written type = compiler_of(source_file).attribute("type"); type && !is_link_step(source_file)) {
        diagnostics.error(
            type.where,
            fmt::format("'{}' is no type of compiler; write \"link\" or leave it out", type.text));
    }
}

Target read_target(const Element& implementation, Diagnostics& diagnostics) {
    const Element& platform = implementation.child("targetPlatform");
    const Written name = platform.attribute("name");
    if (const std::optional<Target> target = target_named(name.text)) {
        return *target;
    }
    if (name) {
        diagnostics.error(name.where,
                          fmt::format("'{}' is no target; use CPU, OpenMP, CUDA or OpenCL", name.text));
    } else {
        diagnostics.error(platform ? platform.where : implementation.where,
                          "the variant has no target; add <targetPlatform name=\"CPU\"/>, or OpenMP, CUDA or "
                          "OpenCL");
    }
    return Target::cpu;
}

Written first_given(const Element& owner, std::string_view attribute) {
    for (const Element& source_file : source_files(owner)) {
        if (Written value = source_file.attribute(attribute)) {
            return value;
        }
    }
    return {{}, owner.where};
}

}  // namespace

Code read_code(const Element& owner, const std::vector<Path>& folders, Diagnostics& diagnostics) {
    Code code{.sources = {}, .link = {}, .search_folders = folders};
    const std::vector<Element>& files = source_files(owner);
    // A source with no compiler is not built. But where none has one, that would leave nothing to link.
    const bool names_compilers = std::any_of(files.begin(), files.end(), [](const Element& file) {
        return file.attribute("name") && setting(file, "name");
    });
    const bool is_elsewhere = is_supplied_elsewhere(owner);
    for (const Element& source_file : files) {
        check_types(source_file, diagnostics);
        Command command{setting(source_file, "name"), setting(source_file, "flags")};
        const bool is_never_built = command.compiler.text == "NULL";
        for (Written* part : {&command.compiler, &command.flags}) {
            part->text = part->text == "NULL" ? "" : part->text;
        }
        const Written name = source_file.attribute("name");
        if (is_link_step(source_file)) {
            code.link.compiler = code.link.compiler ? code.link.compiler : command.compiler;
            code.link.flags.text += (code.link.flags && command.flags ? " " : "") + command.flags.text;
            code.link.flags.where = command.flags.where;
        } else if (!name) {
            diagnostics.error(name.where,
                              "a sourceFile has no name; add one, or mark its compiler type=\"link\"");
        }
        if (is_absent_header(name, folders)) {
            diagnostics.warning(name.where, fmt::format("cannot find the header '{}'; correct the path, or "
                                                        "remove the entry",
                                                        name.text));
            continue;
        }
        const std::optional<Path> file = name ? resolve(name, folders, diagnostics) : std::nullopt;
        if (file && !std::filesystem::is_regular_file(*file)) {
            diagnostics.error(name.where, fmt::format("'{}' is not a file; name a source", name.text));
        } else if (file) {
            const bool is_compiled =
                !is_never_built && !is_elsewhere && file->extension() != ".cl" &&
                (command.compiler || (!names_compilers && (is_compilable(*file) || is_fortran(*file))));
            code.sources.push_back({*file, name.where, is_compiled, command});
        }
    }
    return code;
}

Variant read_variant(const Element& implementation, const std::vector<Path>& folders,
                     Diagnostics& diagnostics) {
    Variant variant;
    variant.name = implementation.attribute("name");
    variant.code = read_code(implementation, folders, diagnostics);
    variant.target = read_target(implementation, diagnostics);
    variant.is_defined_elsewhere = is_supplied_elsewhere(implementation);
    if (const std::vector<Element>& files = source_files(implementation);
        !files.empty() && files[0].attribute("type").text == "template") {
        variant.is_template = files[0].attribute("type");
    }
    variant.constraints = read_constraints(implementation, diagnostics);
    variant.tunables = read_tunables(implementation, diagnostics);
    read_prepare(implementation.attribute("prepare"), variant, diagnostics);
    if (is_true(implementation.attribute("async"))) {
        variant.is_async = implementation.attribute("async");
    }
    variant.launch = {variant.name, implementation.attribute("launch"), implementation.attribute("group"),
                      implementation.attribute("local")};
    variant.opencl = {
        first_given(implementation, "kernel"), first_given(implementation, "starpu_opencl_program"),
        first_given(implementation, "cl_kernel"), first_given(implementation, "cl_command_queue")};
    return variant;
}

Written read_program_name(const Element& implementation) {
    for (const Element& source_file : source_files(implementation)) {
        if (Written output = setting(source_file, "output"); output && is_link_step(source_file)) {
            return output;
        }
    }
    return {"main", implementation.where};
}

}  // namespace tutti::tool
