// A makefile for GNU make 4.2 and later, which redoes exactly what a change of file or of flag affects.

#include <fmt/core.h>

#include <algorithm>

#include "compose/commands.hpp"
#include "emit/emit.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view head = R"make(# @mark@
# Add flags through CPPFLAGS, CFLAGS, CXXFLAGS, NVCCFLAGS, LDFLAGS and LDLIBS, and ccache through LAUNCHER.

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.PHONY: all clean FORCE

tutti_hash := \#
TUTTI = @tutti@
NVCC ?= nvcc
NM ?= nm
OBJCOPY ?= objcopy
tutti_flags = @compile_flags@
tutti_library_folders = @library_folders@
tutti_libraries = @libraries@

all: @program@

# Each step records its command, and runs again when that has changed.
quoted = '$(subst ','\'',$1)'
differs = $(subst =$1,,=$2)$(subst =$2,,=$1)
if_changed = $(if $(call differs,$(strip $(file <tutti-glue/$1.command)),$(strip $(command.$1))),FORCE)
define run
$2 $(command.$1)
@printf '%s' $(call quoted,$(command.$1)) > tutti-glue/$1.command
endef

# nvcc takes each option only once, and can find the native architecture only beside a GPU.
nvcc_architecture = $(filter -arch% -gencode% --gpu-architecture% --generate-code%,$1)
nvcc_defaults = $(if $(filter -O% --optimize%,$1),,-O2) \
    $(if $(call nvcc_architecture,$1),,$(if $(wildcard /dev/nvidiactl),-arch=native))

# Flags given to make change a variant's speed, so they become part of the key to its models.
code_flags = $(filter-out -W% -Xcompiler=-W% -g -pedantic%,$1)
checksum = $(if $1,$(firstword $(shell printf '%s' $(call quoted,$1) | cksum)))
flags_key = -D$1=$(call checksum,$(call code_flags,$2))
flags_keys := $(call flags_key,TUTTI_HOST_FLAGS,$(CPPFLAGS) $(CFLAGS) $(CXXFLAGS)) \
    $(call flags_key,TUTTI_NVCC_FLAGS,$(CPPFLAGS) $(NVCCFLAGS))
)make";

constexpr std::string_view compile_rule = R"make(
flags.@name@ = @flags@
command.@name@ = @compiler@ @defaults@ $(tutti_flags) $(flags.@name@) \
    -MD -MP -MF tutti-glue/@name@.d -c @source_word@ -o tutti-glue/@name@.o
tutti-glue/@name@.o: @source@ $(call if_changed,@name@)
	$(call run,@name@,$(LAUNCHER))
)make";

// Inline functions and templates are renamed too: under one name, the linker would keep only one value's
// code.
constexpr std::string_view renaming_rule = R"make(
# This is one of several copies of a source, so all that it defines gets another name, the glue apart.
tutti-glue/@name@.tuned.o: @objects@
	$(NM) -P --defined-only $^ > tutti-glue/@name@.defined.symbols
	awk 'NF > 2 && $$2 !~ /^[tdbr]$$/ && $$1 !~ /^(_Z[A-Z]*[0-9]+)?tutti_/ && !seen[$$1]++ \
	    { print $$1, $$1 "@suffix@" }' tutti-glue/@name@.defined.symbols > tutti-glue/@name@.symbols
	$(OBJCOPY) --redefine-syms=tutti-glue/@name@.symbols tutti-glue/@name@.o $@
-include tutti-glue/@name@.d
)make";

constexpr std::string_view link_rule = R"make(
command.@name@ = @compiler@ $(tutti_library_folders) $(LDFLAGS) @objects@ -o @program_word@ \
    @flags@ $(LDLIBS) $(tutti_libraries)
@program@: @objects@ $(call if_changed,@name@)@folder@
	$(call run,@name@)
)make";

constexpr std::string_view tail = R"make(
objects = @objects@
training_objects = @training_objects@
@links@
clean:
	rm -f @programs@ tutti-glue/*.o tutti-glue/*.d tutti-glue/*.command tutti-glue/*.symbols

# Compose again when something that the glue was made from has changed, or a descriptor has come or gone.
# Make then starts over, and must not go round a second time.
ifeq ($(MAKE_RESTARTS)$(if $(filter-out clean,$(MAKECMDGOALS)),,$(MAKECMDGOALS)),)
inputs = @inputs@
descriptor_patterns = @patterns@
tutti-glue/composed.mk: $(inputs) $(if $(filter @count@,$(words $(filter %.xml,$(wildcard $(descriptor_patterns))))),,FORCE)
	$(TUTTI) compose @main@
	@touch $@
$(inputs):
include tutti-glue/composed.mk
endif

-include $(objects:.o=.d) $(training_objects:.o=.d)
)make";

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

class MakefileWriter {
public:
    MakefileWriter(const Plan& plan, Diagnostics& diagnostics) : plan_(plan), diagnostics_(diagnostics) {}

    std::string text() {
        const Toolchain& toolchain = plan_.toolchain;
        const Written& program = plan_.application.program;
        Words library_folders;
        for (const std::string& folder : toolchain.library_folders) {
            // nvcc hands what follows -Xlinker to a shell of its own.
            const std::string run_path = is_nvcc(plan_.link.compiler) ? '"' + folder + '"' : folder;
            library_folders.push_back(
                command_text({"-L" + folder, "-Xlinker", "-rpath", "-Xlinker", run_path}));
        }
        Words libraries = plan_.link.libraries;
        append(libraries, toolchain.libraries);
        std::string text = fill(head, {{"mark", std::string(generated_mark)},
                                       {"tutti", make_word(toolchain.executable.string())},
                                       {"compile_flags", command_text(toolchain.compile_flags)},
                                       {"library_folders", joined(library_folders, continued)},
                                       {"libraries", command_text(libraries)},
                                       {"program", name_of(program.text, program.where)}});
        for (const Unit& unit : plan_.units) {
            text += unit.is_dropped ? "" : rule_of(unit);
        }
        text += own_rule("tutti-tables", flags_keys(), objects_);
        text += own_rule("tutti-trainer", "", training_objects_);
        return text + ending();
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
        for (const std::string& folder : found == folders ? Words{} : folders) {
            add_once(spelt, make_word(option + reached_from(plan_.folder, folder).string()));
        }
        return joined(spelt, " ");
    }

    std::string compose_arguments() const {
        const Options& options = plan_.options;
        Words words = {path_word(reached_from(plan_.folder, plan_.application.main_descriptor))};
        const auto add = [&](const std::string& flag, const std::string& value) {
            words.push_back(value.empty() ? "" : make_word(flag + value));
        };
        for (const Path& repository : options.repositories) {
            add("-I", reached_from(plan_.folder, repository));
        }
        add("--disable-variants=", joined(options.disabled_variants, ","));
        add("--disable-files=", joined(options.disabled_files, ","));
        for (const Target target : options.disabled_targets) {
            add("--disable-target=", tool::name_of(target));
        }
        add("--header-extension=",
            options.header_extension == Options().header_extension ? "" : options.header_extension);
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
        const Words defaults = {by_nvcc ? "$(call nvcc_defaults,$(flags." + unit.name + "))" : "-O2",
                                lacks_openmp ? to_host + "-fopenmp" : "", to_host + "-iquote."};
        const bool is_copy = !unit.symbol_suffix.empty();
        // Symbols cannot be renamed in an object that awaits link-time optimisation.
        const Words flags = {folder_flags("-I", unit.include_folders, unit.flags), flags_text(unit.flags),
                             "$(CPPFLAGS)", variable, is_copy ? to_host + "-fno-lto" : ""};
        (unit.is_for_training ? training_objects_ : objects_)
            .push_back(in_glue_folder(unit.name + (is_copy ? ".tuned.o" : ".o")));
        return compile(unit.name, compiled, command_text(unit.compiler), joined(defaults, " "),
                       joined(flags, " ")) +
               (is_copy ? renaming_of(unit) : "");
    }

    static std::string own_rule(const std::string& name, const std::string& flags, Words& objects) {
        objects.push_back(in_glue_folder(name + ".o"));
        return compile(name, in_glue_folder(name + ".c"), "$(CC)", "-O2",
                       joined({flags, "$(CPPFLAGS) $(CFLAGS)"}, " "));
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

    std::string ending() {
        const Application& application = plan_.application;
        const std::string& program = application.program.text;
        const std::string trainer = program + "-train";
        const std::string training_flags =
            joined({"-Xlinker --wrap=main", plan_.link.flags, plan_.link.training_flags}, " ");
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
        return fill(
            tail,
            {{"objects", joined(objects_, continued)},
             {"training_objects", joined(training_objects_, continued)},
             {"links", link("tutti-program", program, "$(objects)", plan_.link.flags) +
                           link("tutti-training", trainer, "$(objects) $(training_objects)", training_flags)},
             {"programs", path_word(program) + " " + path_word(trainer)},
             {"inputs", joined(inputs, continued)},
             {"patterns", joined(patterns, " ")},
             {"count", std::to_string(descriptor_count)},
             {"main", compose_arguments()}});
    }

    const Plan& plan_;
    Diagnostics& diagnostics_;
    Words objects_;
    Words training_objects_;
};

}  // namespace

void emit_makefile(const Plan& plan, Files& files, Diagnostics& diagnostics) {
    files["makefile"] = MakefileWriter(plan, diagnostics).text();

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
