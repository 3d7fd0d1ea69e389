// The subcommands that write for an author: describe, scaffold and rewrite.

#include <fmt/core.h>

#include <algorithm>

#include "cli/subcommands.hpp"
#include "cli/translation.hpp"
#include "compose/commands.hpp"
#include "ir/files.hpp"
#include "rewrite/editing.hpp"
#include "scaffold/stubs.hpp"
#include "xml/writer.hpp"

namespace tutti::tool {
namespace {

namespace fs = std::filesystem;

bool has_pragma(const Interface& interface) {
    return is_in_code(interface.name.where) ||
           std::ranges::any_of(interface.variants,
                               [](const Variant& variant) { return is_in_code(variant.name.where); });
}

// A descriptor may be read where this machine's compilers are not.
Interface as_described(Interface interface, const Code& own_code) {
    std::set<Path> files;
    for (Variant& variant : interface.variants) {
        for (Source& source : variant.code.sources) {
            source.command.compiler = is_in_code(variant.name.where) ? Written() : source.command.compiler;
            files.insert(source.file);
        }
    }
    for (Source source : interface.inputs ? own_code.sources : std::vector<Source>()) {
        if (source.is_compiled && !files.contains(source.file) &&
            mention_of(interface.inputs.text, read_file(source.file)) == Mention::defined) {
            source.command.compiler = {};
            interface.training_code.sources.push_back(source);
        }
    }
    return interface;
}

std::vector<OutlineQuestion> questions_about(const Source& source, const Code& code, const Plan& plan,
                                             const BuildFlags& build) {
    std::vector<OutlineQuestion> questions;
    add_questions(std::make_shared<const SourceText>(shown(source.file), read_file(source.file)), source,
                  code, plan, build, questions);
    return questions;
}

// A function that can be no component is passed over with a note, unless it was asked for.
void scaffold_header(const Path& header, const Words& functions, const Plan& plan, Words& seen, Files& files,
                     Diagnostics& diagnostics) {
    const BuildFlags build(plan.options, plan.folder, {header});
    const Code code{{}, {}, {fs::current_path()}};
    const std::vector<OutlineQuestion> questions =
        questions_about(listed_source(header, build), code, plan, build);
    std::string cache;
    const std::vector<Outline> outlines = outlines_of(questions, plan, cache);
    const Reading reading = reading_of(outlines, *questions[0].source);
    if (!reading.outline->errors.empty()) {
        return report_errors(*reading.outline, diagnostics);
    }
    for (const DeclaredFunction& function : reading.outline->functions) {
        const Written& name = function.name;
        const bool is_asked_for =
            contains(functions, name.text) || contains(functions, unqualified(name.text));
        if (!is_asked_for && (!functions.empty() || function.is_definition)) {
            continue;
        }
        if (contains(seen, name.text)) {
            diagnostics.remark(
                name.where,
                fmt::format("only the first '{}' is taken; give each overload a name of its own", name.text));
            continue;
        }
        Diagnostics ignored;
        const std::optional<Interface> interface =
            interface_declared_by(function, reading, header, is_asked_for ? diagnostics : ignored);
        if (interface) {
            add_scaffold(*interface, plan.folder, files);
        } else if (!is_asked_for) {
            diagnostics.remark(name.where,
                               fmt::format("'{0}' cannot be a component; --only {0} says why", name.text));
        }
        if (interface || is_asked_for) {
            seen.push_back(name.text);
        }
    }
}

// Those that an earlier composition lists, or else those of a main descriptor beside the source.
std::vector<Path> components_near(const Path& source, const Options& options) {
    const BuildFlags build(options, {}, {source});
    const Source listed = listed_source(source, build);
    Words folders = include_folders_of(listed, {{}, {}, {fs::current_path()}});
    append(folders, option_values(listed.command.flags.text, "-isystem"));
    append(folders, {source.parent_path(), fs::current_path()});
    std::set<Path> files;
    for (const std::string& folder : folders) {
        for (const auto& [name, file] : interfaces_composed_in(folder)) {
            files.insert(file);
        }
    }
    if (const Path main = source.parent_path() / "main.xml"; files.empty() || files.contains(main)) {
        files.insert(main);
    }
    std::erase_if(files, [&](const Path& file) { return file == source || !fs::is_regular_file(file); });
    return {files.begin(), files.end()};
}

}  // namespace

int describe(const Words& files, const std::string& folder, const Options& options) {
    PrintedDiagnostics diagnostics;
    const bool is_printed = folder == "-";
    Plan plan = empty_plan(options, output_folder(is_printed ? "." : folder));
    Files unused;
    gather(paths_of(files), false, Need::everything, plan, unused, diagnostics);
    Application described;
    for (const Interface& interface : plan.application.interfaces) {
        if (has_pragma(interface)) {
            described.interfaces.push_back(as_described(interface, plan.application.code));
        }
    }
    // What cannot be built here is described all the same.
    plan.toolchain.has_cuda = plan.toolchain.has_opencl = true;
    translate(plan, unused, diagnostics);
    // Clang may have found the namespace of an inputs function, or a pointer that is no operand.
    for (Interface& interface : described.interfaces) {
        const auto entry = std::ranges::find(plan.entries, rehearse_symbol(interface), &Entry::symbol);
        interface.inputs = entry != plan.entries.end() ? entry->function : interface.inputs;
        interface.is_blocking =
            std::ranges::any_of(plan.application.interfaces, [&](const Interface& checked) {
                return checked.name.text == interface.name.text && checked.is_blocking;
            });
    }
    if (described.interfaces.empty() && !diagnostics.failed()) {
        diagnostics.error(
            {},
            "these files have no '#pragma tutti' line that counts; annotate a function, or name its file");
    }
    Files texts;
    for (const Interface& interface : is_printed ? std::vector<Interface>() : described.interfaces) {
        const Path file = plan.folder / (interface.identifier() + ".xml");
        const std::string& text = texts[file] = descriptor_of(interface, plan.folder);
        if (fs::exists(fs::symlink_status(file)) && read_file(file) != text) {
            diagnostics.error(
                {},
                fmt::format("'{}' exists, and says something else; remove it, or write elsewhere with -o DIR",
                            shown(file)));
        }
    }
    if (diagnostics.failed()) {
        return exit_fault;
    }
    fmt::print("{}", is_printed ? descriptor_of(described, plan.folder) : "");
    for (const auto& [file, text] : texts) {
        fmt::print("{} {}\n", create_file(file, text) ? "wrote" : "kept", shown(file));
    }
    return exit_done;
}

int scaffold(const Words& headers, const Words& functions, const std::string& folder,
             const Options& options) {
    PrintedDiagnostics diagnostics;
    const Plan plan = empty_plan(options, output_folder(folder));
    Files files;
    Words seen;
    for (const std::string& header : headers) {
        if (!is_header(header)) {
            throw std::runtime_error(
                fmt::format("'{}' is no header; declare the functions in a .h or .hpp file", header));
        }
        scaffold_header(settled(header), functions, plan, seen, files, diagnostics);
    }
    for (const std::string& function : diagnostics.failed() ? Words() : functions) {
        if (std::ranges::none_of(seen, [&](const std::string& name) {
                return name == function || unqualified(name) == function;
            })) {
            diagnostics.error({}, fmt::format("no header declares '{}'; check the name", function));
        }
    }
    if (files.empty() && !diagnostics.failed()) {
        diagnostics.error({}, "no function there can be a component; declare one, without a body");
    }
    for (const auto& [name, text] : files) {
        if (const Path home = (plan.folder / name).parent_path();
            fs::exists(fs::symlink_status(home)) && !fs::is_directory(home)) {
            diagnostics.error(
                {}, fmt::format("'{}' is not a folder; move it away, or write elsewhere with -o DIR",
                                shown(home)));
        }
    }
    if (diagnostics.failed()) {
        return exit_fault;
    }
    for (const auto& [name, text] : files) {
        fmt::print("{} {}\n", create_file(plan.folder / name, text) ? "wrote" : "kept",
                   shown(plan.folder / name));
    }
    fmt::print("Fill in what is marked TODO.\n");
    return exit_done;
}

int rewrite(const std::string& file, const Words& components, bool is_in_place, const Options& options) {
    if (!is_compilable(file)) {
        throw std::runtime_error(
            fmt::format("'{}' is no C, C++ or CUDA source; name the file that makes the calls", file));
    }
    PrintedDiagnostics diagnostics;
    const Path path = settled(file);
    const std::string text = read_file(path);
    std::vector<Path> named = components.empty() ? components_near(path, options) : paths_of(components);
    named.insert(named.begin(), path);
    // The folder is never made: Clang is shown the headers that it would hold.
    Plan plan = empty_plan(options, path.parent_path() / "tutti-headers");
    Files files;
    gather(named, false, Need::interfaces_in_reach, plan, files, diagnostics);
    Application& application = plan.application;
    for (Interface& interface : application.interfaces) {
        interface.variants.clear();
    }
    validate(application, {}, diagnostics);
    cut_into_blocks(plan, diagnostics);
    if (application.interfaces.empty() && !diagnostics.failed()) {
        diagnostics.error(
            {}, fmt::format("'{}' includes no annotated header; name the descriptors or headers of its "
                            "components with --components",
                            file));
    }
    if (diagnostics.failed()) {
        return exit_fault;
    }
    files.clear();
    emit_headers(plan, files);
    const BuildFlags build(options, plan.folder, {path});
    const auto listed = std::ranges::find(application.code.sources, path, &Source::file);
    const Source source = listed != application.code.sources.end() ? *listed : listed_source(path, build);
    const Unit unit = questions_about(source, application.code, plan, build)[0].unit;
    const Proposals proposals = proposals_for(unit, plan, files, diagnostics);
    if (diagnostics.failed()) {
        return exit_fault;
    }
    if (proposals.regions.empty()) {
        diagnostics.note({}, fmt::format("there is nothing to rewrite in '{}'", file));
        return exit_done;
    }
    const std::string edited = with_regions(text, proposals, unit.language);
    files[path] = edited;
    Diagnostics trial;
    proposals_for(unit, plan, files, trial);
    if (trial.failed()) {
        throw std::runtime_error(fmt::format(
            "'{}' would not compile with its regions, so nothing is rewritten; add them by hand", file));
    }
    const std::optional<std::string> difference =
        filter_through({"diff", "-au", "--label", file, "--label", file, path, "-"}, edited, 1);
    if (!difference) {
        throw std::runtime_error("diff failed, so nothing is rewritten");
    }
    fmt::print("{}", *difference);
    if (is_in_place) {
        replace_file(fs::canonical(path), edited);
    }
    return exit_done;
}

}  // namespace tutti::tool
