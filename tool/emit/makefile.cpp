// A makefile for GNU make 4.2 and later, which redoes exactly what a change of file or of flag affects.

#include <fmt/core.h>

#include <algorithm>

#include "compose/commands.hpp"
#include "emit/emit.hpp"
#include "emit/make_rules.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

using namespace make_rules;

constexpr std::string_view continued = " \\\n    ";

std::string command_text(const Words& words) {
    Words spelt;
    for (const std::string& word : words) {
        spelt.push_back(is_compiler_variable(word) ? word : make_word(word));
    }
    return joined(spelt, " ");
}

// Flags reach make as written, but for what would end the line that holds them.
std::string flags_text(const std::string& flags) {
    return replaced(flags, "#", "$(tutti_hash)");
}

// A path that a command would not take for an option.
std::string path_word(const Path& path) {
    return make_word(path.string().starts_with('-') ? "./" + path.string() : path.string());
}

bool may_have_pragmas(const Application& application) {
    return std::ranges::any_of(application.interfaces, [](const Interface& interface) {
        return interface.declaration || std::ranges::any_of(interface.variants, [](const Variant& variant) {
                   return is_in_code(variant.name.where);
               });
    });
}

class MakefileWriter {
public:
    MakefileWriter(const Plan& plan, Diagnostics& diagnostics)
        : plan_(plan),
          diagnostics_(diagnostics),
          has_pragmas_(plan.options.library || may_have_pragmas(plan.application)) {}

    std::string text(Files& files) {
        const Toolchain& toolchain = plan_.toolchain;
        const bool is_library = plan_.options.library.has_value();
        const Written program = plan_.is_for_cmake() ? Written{in_glue_folder(library_goal) + ".o", {}}
                                : is_library         ? Written{plan_.product() + ".o", {}}
                                                     : plan_.application.program;
        Words library_folders;
        for (const std::string& folder : toolchain.library_folders) {
            // CMake links the runtime itself, and changes the path to it when it installs.
            if (plan_.is_for_cmake() && folder == toolchain.prefix / "lib") {
                continue;
            }
            // nvcc hands what follows -Xlinker to a shell of its own.
            const std::string run_path = is_nvcc(plan_.link.compiler) ? '"' + folder + '"' : folder;
            library_folders.push_back(
                command_text({"-L" + folder, "-Xlinker", "-rpath", "-Xlinker", run_path}));
        }
        Words libraries = plan_.link.libraries;
        append(libraries, toolchain.libraries);
        std::erase(libraries, plan_.is_for_cmake() ? "-ltutti" : "");
        const std::string architecture = nvcc_flags_for_platform(plan_.options);
        std::string text =
            fill(head,
                 {{"architecture",
                   architecture.empty() ? std::string(native_architecture) : "$(platform_architectures)"},
                  {"platform", architecture.empty() ? "" : "platform_architectures = " + architecture + "\n"},
                  {"mark", std::string(generated_mark)},
                  {"tutti", make_word(toolchain.executable.string())},
                  {"compile_flags", command_text(toolchain.compile_flags)},
                  {"library_folders", joined(library_folders, continued)},
                  {"libraries", command_text(libraries)},
                  {"program", name_of(program.text, program.where)}});
        for (const Unit& unit : plan_.units) {
            text += unit.is_dropped ? "" : rule_of(unit);
        }
        text += plan_.fortran_units.empty() ? "" : fortran_head;
        for (const FortranUnit& unit : plan_.fortran_units) {
            text += rule_of(unit);
        }
        text += own_rule("tutti-tables.c", flags_keys(), objects_);
        text += own_rule("tutti-trainer.c", "", training_objects_);
        if (!is_library) {
            return text + ending();
        }
        text += own_rule("tutti-rehearsals" + emit_rehearsals(plan_, files), "", training_objects_);
        return text + library_ending() +
               (plan_.is_for_cmake()
                    ? ""
                    : fill(handing_over, {{"name", plan_.product()}, {"training", link_of_trainer()}}));
    }

private:
    std::string name_of(const std::string& path, const Location& where) {
        if (!is_nameable_in_make(path)) {
            diagnostics_.error(
                where, fmt::format("make cannot name '{}'; rename it so that it has none of : ; = | % \\, "
                                   "or compose inside that folder",
                                   path));
        }
        return make_name(path);
    }

    // Relative folders in flags start from the descriptor, but make may run elsewhere. These stand before the
    // flags, so that the order of the search does not depend on where that is.
    std::string folder_flags(const std::string& option, const Words& folders,
                             const std::string& flags) const {
        Words found;
        for (const std::string& value : option_values(flags, option)) {
            if (const std::optional<Path> folder = first_existing(value, {plan_.folder})) {
                add_once(found, *folder);
            }
        }
        Words spelt;
        // A library is linked in a folder of CMake's choice.
        const bool is_elsewhere = plan_.options.library && option == "-L";
        for (const std::string& folder : found == folders && !is_elsewhere ? Words{} : folders) {
            add_once(spelt, make_word(option +
                                      (is_elsewhere ? folder : reached_from(plan_.folder, folder).string())));
        }
        return joined(spelt, " ");
    }

    std::string compose_arguments() const {
        const Options& options = plan_.options;
        Words words;
        for (const Path& root : plan_.application.roots) {
            words.push_back(path_word(reached_from(plan_.folder, root)));
        }
        const auto add = [&](const std::string& flag, const std::string& value) {
            words.push_back(value.empty() ? "" : make_word(flag + value));
        };
        for (const Path& repository : options.repositories) {
            add("-I", reached_from(plan_.folder, repository));
        }
        add("--compile-commands=",
            options.database.empty() ? Path() : reached_from(plan_.folder, options.database));
        add("--flags=", options.flags);
        add("--disable-variants=", joined(options.disabled_variants, ","));
        add("--disable-files=", joined(options.disabled_files, ","));
        for (const Target target : options.disabled_targets) {
            add("--disable-target=", tool::name_of(target));
        }
        add("--header-extension=",
            options.header_extension == Options().header_extension ? "" : options.header_extension);
        add("--platform=", options.platform ? reached_from(plan_.folder, options.platform_file) : Path());
        add("--models=", options.models.empty() ? Path() : reached_from(plan_.folder, options.models));
        words.emplace_back(options.drops_losers ? "--drop-losers" : "");
        add("--verbose=", options.verbosity == 0 ? "" : std::to_string(options.verbosity));
        return joined(words, " ");
    }

    // Only make knows what its variables in a descriptor's flags stand for.
    std::string flags_keys() const {
        Words keys = {"$(flags_keys)"};
        for (const auto& [symbol, identity] : plan_.identities) {
            if (!identity.open_units.empty()) {
                keys.push_back(fmt::format("$(call flags_key,{}_flags,$(filter-out -I%,$(flags.{})))", symbol,
                                           joined(identity.open_units, ") $(flags.")));
            }
        }
        return joined(keys, continued);
    }

    std::string renaming_of(const Unit& unit) const {
        Words objects;
        for (const std::size_t index : unit.renamed_units) {
            objects.push_back(in_glue_folder(plan_.units[index].name + ".o"));
        }
        return fill(renaming_rule,
                    {{"name", unit.name}, {"objects", joined(objects, " ")}, {"suffix", unit.symbol_suffix}});
    }

    std::string rule_of(const Unit& unit) {
        const Path source = reached_from(plan_.folder, unit.source);
        name_of(source, unit.where);
        // An assembler would take the glue's #include for a comment.
        const std::string compiled = source.extension() == ".s" ? source.string() : glue_file(unit);
        const bool by_nvcc = is_nvcc(unit.compiler);
        const std::string to_host = by_nvcc ? "-Xcompiler " : "";
        const bool lacks_openmp = unit.needs_openmp && !enables_openmp(unit.flags);
        const char* variable = by_nvcc                        ? "$(NVCCFLAGS)"
                               : unit.language == Language::c ? "$(CFLAGS)"
                                                              : "$(CXXFLAGS)";
        // With -I, a program named like a standard header would hide that header.
        const Words defaults = {
            by_nvcc ? "$(call nvcc_defaults,$(flags." + unit.name + "))" : "-O2",
            lacks_openmp ? to_host + "-fopenmp" : "",
            // A copy must find the headers that lie beside its original.
            unit.is_edited ? make_word((by_nvcc ? "-I" : "-iquote") +
                                       reached_from(plan_.folder, unit.source.parent_path()).string())
                           : "",
            plan_.is_for_cmake()    ? ""
            : plan_.options.library ? "-I."
                                    : to_host + "-iquote."};
        const bool is_copy = !unit.symbol_suffix.empty();
        // Symbols cannot be renamed in an object that awaits link-time optimisation.
        const Words flags = {folder_flags("-I", unit.include_folders, unit.flags),
                             flags_text(unit.flags),
                             "$(CPPFLAGS)",
                             variable,
                             is_copy ? to_host + "-fno-lto" : "",
                             has_pragmas_ ? to_host + "-Wno-unknown-pragmas" : ""};
        (unit.is_for_training ? training_objects_ : objects_)
            .push_back(in_glue_folder(unit.name + (is_copy ? ".tuned.o" : ".o")));
        return compile(unit.name, compiled, command_text(unit.compiler), joined(defaults, " "),
                       joined(flags, " ")) +
               (is_copy ? renaming_of(unit) : "");
    }

    std::string rule_of(const FortranUnit& unit) {
        Words prerequisites;
        for (const Path& file : unit.files) {
            prerequisites.push_back(name_of(reached_from(plan_.folder, file), unit.where));
        }
        for (const std::string& earlier : unit.follows) {
            prerequisites.push_back(in_glue_folder(earlier + ".o"));
        }
        objects_.push_back(in_glue_folder(unit.name + ".o"));
        const Words flags = {folder_flags("-I", unit.include_folders, unit.flags), flags_text(unit.flags),
                             unit.source.parent_path() == plan_.folder / glue_folder
                                 ? std::string(own_fortran_flags)
                                 : "$(CPPFLAGS) $(FFLAGS)"};
        return fill(fortran_rule, {{"name", unit.name},
                                   {"compiler", command_text(unit.compiler)},
                                   {"flags", joined(flags, " ")},
                                   {"source_word", path_word(reached_from(plan_.folder, unit.source))},
                                   {"prerequisites", joined(prerequisites, " ")}});
    }

    std::string own_rule(const Path& source, const std::string& flags, Words& objects) const {
        const std::string name = source.stem();
        const bool is_c = source.extension() == ".c";
        const Command given =
            plan_.options.library ? plan_.own_commands.at(is_c ? Language::c : Language::cxx) : Command();
        objects.push_back(in_glue_folder(name + ".o"));
        return compile(name, in_glue_folder(source.string()),
                       given.compiler ? command_text(shell_words(given.compiler.text))
                       : is_c         ? "$(CC)"
                                      : "$(CXX)",
                       "-O2",
                       joined({flags_text(given.flags.text), plan_.options.library ? "-w" : "",
                               plan_.options.library && !plan_.is_for_cmake() ? "-I." : "", flags,
                               "$(CPPFLAGS)", is_c ? "$(CFLAGS)" : "$(CXXFLAGS)"},
                              " "));
    }

    static std::string compile(const std::string& name, const std::string& source,
                               const std::string& compiler, const std::string& defaults,
                               const std::string& flags) {
        return fill(compile_rule, {{"name", name},
                                   {"flags", flags},
                                   {"compiler", compiler},
                                   {"defaults", defaults},
                                   {"source", make_name(source)},
                                   {"source_word", path_word(source)}});
    }

    std::string link(const std::string& name, const Path& program, const std::string& objects,
                     const std::string& flags) const {
        const Link& link = plan_.link;
        const std::string forwarding = is_nvcc(link.compiler) ? " -forward-unknown-to-host-compiler" : "";
        return fill(
            link_rule,
            {{"name", name},
             {"compiler", command_text(link.compiler) + forwarding},
             {"objects", objects},
             {"program", make_name(program.string())},
             {"program_word", path_word(program)},
             {"folder", program.has_parent_path()
                            ? fmt::format("\n\t@mkdir -p {}", path_word(program.parent_path()))
                            : ""},
             {"flags", joined({folder_flags("-L", link.library_folders, flags), flags_text(flags)}, " ")}});
    }

    std::string library_ending() const {
        const auto link_flags = [&](const std::string& flags) {
            return joined({"$(tutti_library_folders)", folder_flags("-L", plan_.link.library_folders, flags),
                           flags_text(flags), "$(tutti_libraries)"},
                          " ");
        };
        return fmt::format("\nobjects = {}\ntraining_objects = {}\n", joined(objects_, continued),
                           joined(training_objects_, continued)) +
               merging_rule(plan_, library_goal, "$(objects)", link_flags(plan_.link.flags)) +
               merging_rule(plan_, trainer_goal, "$(training_objects)",
                            link_flags(joined({plan_.link.flags, plan_.link.training_flags}, " ")));
    }

    std::string link_of_trainer() const {
        return link("tutti-trainer-link", plan_.product() + "-train", "$(objects) $(training_objects)",
                    joined({"-Xlinker --wrap=main", plan_.link.flags, plan_.link.training_flags}, " "));
    }

    std::string ending() {
        const Application& application = plan_.application;
        const std::string& program = application.program.text;
        const std::string trainer = program + "-train";
        Words inputs;
        for (const std::set<Path>* paths : {&plan_.inputs, &plan_.model_inputs}) {
            for (const Path& input : *paths) {
                inputs.push_back(name_of(reached_from(plan_.folder, input), {}));
            }
        }
        if (const std::string tool = plan_.toolchain.executable; is_nameable_in_make(tool)) {
            inputs.push_back(make_name(tool));
        }
        Words patterns;
        std::size_t descriptor_count = 0;
        for (const Path& folder :
             std::set(application.variant_folders.begin(), application.variant_folders.end())) {
            patterns.push_back(make_name(reached_from(plan_.folder, folder).string()) + "/*.xml");
            std::error_code absent;
            for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
                const std::string name = entry.path().filename();
                descriptor_count += name.ends_with(".xml") && !name.starts_with('.') ? 1 : 0;
            }
        }
        return fill(tail, {{"objects", joined(objects_, continued)},
                           {"training_objects", joined(training_objects_, continued)},
                           {"links", link("tutti-program", program, "$(objects)", plan_.link.flags) +
                                         link_of_trainer()},
                           {"programs", path_word(program) + " " + path_word(trainer)},
                           {"inputs", joined(inputs, continued)},
                           {"patterns", joined(patterns, " ")},
                           {"count", std::to_string(descriptor_count)},
                           {"main", compose_arguments()}});
    }

    const Plan& plan_;
    Diagnostics& diagnostics_;
    bool has_pragmas_;
    Words objects_;
    Words training_objects_;
};

}  // namespace

void emit_makefile(const Plan& plan, Files& files, Diagnostics& diagnostics) {
    files["makefile"] = MakefileWriter(plan, diagnostics).text(files);
    if (plan.options.library) {
        return;
    }

    // This changes with any input, so that make finds it fresh after a compose by hand.
    Words texts;
    for (const Path& input : plan.inputs) {
        texts.push_back(read_file(input));
    }
    for (const BuiltIn& file : plan.built_in) {
        texts.push_back(file.text);
    }
    files[in_glue_folder("composed.mk")] = fmt::format(
        "# {}\n# Its time is that of the last compose. Inputs: {}\n", generated_mark, hash_of(texts));
}

bool builds_in_models(const std::string& makefile) {
    return std::ranges::any_of(lines_of(makefile), [](std::string_view line) {
        return line.starts_with("\t$(TUTTI) compose ") && line.find("--models=") != std::string_view::npos;
    });
}

}  // namespace tutti::tool
