// Tutti's part in a CMake build. cmake/TuttiComponents.cmake has the other.

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "cli/subcommands.hpp"
#include "cli/translation.hpp"

namespace tutti::tool {
namespace {

namespace fs = std::filesystem;

// Of the first rule, as a compiler writes it.
Words prerequisites_in(std::string_view rules) {
    Words names(1);
    rules.remove_prefix(std::min(rules.find(':'), rules.size() - 1) + 1);
    for (std::size_t i = 0; i < rules.size() && rules[i] != '\n'; ++i) {
        const std::string_view pair = rules.substr(i, 2);
        const bool is_escape = pair == "\\ " || pair == "\\#" || pair == "$$";
        i += is_escape || pair == "\\\n" ? 1 : 0;
        if (!is_escape && (rules[i] == ' ' || rules[i] == '\n')) {
            names.emplace_back();
        } else {
            names.back() += rules[i];
        }
    }
    std::erase(names, "");
    return names;
}

std::string depfile_name(const Path& path) {
    return replaced(replaced(replaced(path.string(), " ", "\\ "), "#", "\\#"), "$", "$$");
}

// Whatever composing or compiling read, but for what this step writes itself.
std::string depfile_of(const Plan& plan, const Path& stamp, bool is_trainer) {
    std::set<Path> inputs = plan.inputs;
    inputs.insert(plan.model_inputs.begin(), plan.model_inputs.end());
    inputs.insert(plan.application.variant_folders.begin(), plan.application.variant_folders.end());
    Words names = {is_trainer ? "tutti-trainer" : "tutti-tables"};
    for (const Unit& unit : plan.units) {
        if (!unit.is_dropped && unit.is_for_training == is_trainer) {
            names.push_back(unit.name);
        }
    }
    for (const std::string& name : names) {
        for (const std::string& input :
             prerequisites_in(read_file(plan.folder / in_glue_folder(name + ".d")))) {
            inputs.insert(settled(plan.folder / input));
        }
    }
    std::string text = depfile_name(stamp) + ":";
    for (const Path& input : inputs) {
        const bool is_ours =
            std::mismatch(plan.folder.begin(), plan.folder.end(), input.begin(), input.end()).first ==
            plan.folder.end();
        text += is_ours || !fs::exists(input) ? "" : " \\\n  " + depfile_name(input);
    }
    return text + "\n";
}

struct Trainer {
    std::string target;
    Path folder;
    Path program;
    Words files;
};

// A line for each target, of those members with tabs between them.
std::vector<Trainer> trainers_in(const Path& list) {
    std::vector<Trainer> trainers;
    const std::string text = read_file(list);
    for (const std::string_view line : lines_of(text)) {
        const std::string column = replaced(line, "\t", "\n");
        const std::vector<std::string_view> fields = lines_of(column);
        if (fields.size() >= 3) {
            trainers.push_back(
                {std::string(fields[0]), fields[1], fields[2], {fields.begin() + 3, fields.end()}});
        }
    }
    return trainers;
}

// A generator with several configurations writes a list for each.
std::string configuration_in(const Path& lists) {
    std::set<std::string> names;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(lists, absent)) {
        names.insert(entry.path().extension().string().substr(1));
    }
    if (names.empty()) {
        throw std::runtime_error(
            fmt::format("the CMake build in '{}' has no components; call tutti_add_components there",
                        shown(lists.parent_path())));
    }
    return names.contains("Release") ? "Release" : *names.begin();
}

void keep_named(std::vector<Trainer>& trainers, const Words& named) {
    const auto answers_to = [](const Trainer& trainer, const std::string& name) {
        return trainer.target == name || std::ranges::any_of(trainer.files, [&](const std::string& file) {
                   return settled(file) == settled(name);
               });
    };
    Words targets;
    std::ranges::transform(trainers, std::back_inserter(targets), &Trainer::target);
    for (const std::string& name : named) {
        if (std::ranges::none_of(trainers, [&](const Trainer& one) { return answers_to(one, name); })) {
            throw std::runtime_error(
                fmt::format("no target of that build is, or lists, '{}'{}", name,
                            suggestion(name, targets, "name one of " + joined(targets, ", "))));
        }
    }
    std::erase_if(trainers, [&](const Trainer& one) {
        return !named.empty() &&
               std::ranges::none_of(named, [&](const std::string& name) { return answers_to(one, name); });
    });
}

}  // namespace

int build_for_cmake(const Words& files, const std::string& folder, bool is_trainer, const Options& options) {
    const LibraryOptions library = options.library.value_or(LibraryOptions());
    if (const Path nvcc = library.cuda_compiler; nvcc.has_parent_path()) {
        const char* path = std::getenv("PATH");
        setenv("PATH", joined({nvcc.parent_path(), path != nullptr ? path : ""}, ":").c_str(), 1);
    }
    const Path output = output_folder(folder);
    const std::optional<Plan> plan = compose_into(output, files, options);
    // CMake has taken these in already, and an outer make's jobs are not ours to use.
    for (const char* variable : {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "CPPFLAGS", "CFLAGS", "CXXFLAGS",
                                 "NVCCFLAGS", "LDFLAGS", "LDLIBS"}) {
        unsetenv(variable);
    }
    const std::string goal = in_glue_folder(is_trainer ? trainer_goal : library_goal);
    const char* verbose = std::getenv("VERBOSE");
    if (!plan || !make(output, {verbose != nullptr && *verbose != 0 ? "--no-silent" : "--silent",
                                "LAUNCHER=" + library.launcher, goal + ".o"})) {
        return exit_fault;
    }
    // Ninja knows the stamp by the path that CMake gave, which may pass through a link.
    const Path stamp = Path(folder) / (goal + ".stamp");
    replace_file(output / (goal + ".depends"), depfile_of(*plan, stamp, is_trainer));
    replace_file(stamp, "");
    return exit_done;
}

bool is_cmake_build(const std::string& folder) {
    return fs::is_regular_file(Path(folder) / "CMakeCache.txt");
}

int examine_cmake_build(const Words& named, const std::string& folder, const Examining& examining) {
    const Path build = output_folder(folder);
    const std::string configuration = configuration_in(build / "tutti-trainers");
    std::vector<Trainer> trainers = trainers_in(build / "tutti-trainers" / ("list." + configuration));
    keep_named(trainers, named);
    std::vector<Words> commands;
    Words known;
    for (const Trainer& trainer : trainers) {
        Words building = {"cmake", "--build", build, "--target", trainer.target + "-trainer"};
        append(building, configuration.empty() ? Words() : Words{"--config", configuration});
        if (!run_command(building)) {
            return exit_fault;
        }
        const auto interfaces = interfaces_composed_in(trainer.folder);
        Examining own = examining;
        own.budget_seconds.reset();
        std::erase_if(own.only, [&](const std::string& name) {
            return !interfaces.contains(name.substr(0, name.find('<')));
        });
        append(known, own.only);
        if (examining.only.empty() || !own.only.empty()) {
            append(commands.emplace_back(1, trainer.program), trainer_options(own));
        }
    }
    for (const std::string& name : examining.only) {
        if (!contains(known, name)) {
            throw std::runtime_error(fmt::format("that build has no interface '{}'; check the name", name));
        }
    }
    int status = exit_done;
    for (Words& command : commands) {
        if (examining.budget_seconds) {
            command.push_back(
                fmt::format("--budget={}", *examining.budget_seconds / static_cast<double>(commands.size())));
        }
        status = run_command(command) ? status : exit_fault;
    }
    return status;
}

}  // namespace tutti::tool
