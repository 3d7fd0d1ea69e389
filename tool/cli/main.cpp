#include <CLI/CLI.hpp>
#include <cmath>
#include <iostream>

#include "cli/models_command.hpp"
#include "cli/peppher_flags.hpp"
#include "cli/subcommands.hpp"
#include "ir/tokens.hpp"

namespace {

using namespace tutti::tool;

int wrong_call(const std::string& message) {
    std::cerr << "tutti: error: " << message << "; see 'tutti --help'\n";
    return exit_wrong_call;
}

// As the command line spells them.
struct GivenOptions {
    Words repositories;
    Words variants;
    Words files;
    Words targets;
    std::string header_extension = "h";
    int verbosity = 0;
    std::string models;
    bool drops_losers = false;
};

void add_options(CLI::App& app, GivenOptions& given) {
    const auto add_list = [&](const char* name, Words& words, const char* help, const char* type) {
        return app.add_option(name, words, help)->type_name(type)->allow_extra_args(false);
    };
    add_list("-I", given.repositories, "Look for required interfaces here too", "DIR");
    add_list("--disable-variants", given.variants, "Leave out these variants", "A,B")->delimiter(',');
    add_list("--disable-files", given.files, "Leave out the variants in these descriptors", "A,B")
        ->delimiter(',');
    add_list("--disable-target", given.targets, "Leave out cpu, openmp, cuda or opencl variants", "TARGET")
        ->delimiter(',');
    app.add_option("--header-extension", given.header_extension, "Of peppher.h and the wrappers")
        ->type_name("EXT");
    app.add_flag("--verbose", given.verbosity, "List the components; --verbose=2 and =3 add details");
}

void add_models_options(CLI::App& app, GivenOptions& given) {
    CLI::Option* models =
        app.add_option("--models", given.models, "Build in the models of this store, or of this export")
            ->type_name("DIR")
            ->check([](const std::string& path) { return path.empty() ? "the path is empty" : ""; });
    app.add_flag("--drop-losers", given.drops_losers, "Leave out the variants that never win by those models")
        ->needs(models);
}

Options options_from(const GivenOptions& given) {
    Options options;
    options.verbosity = given.verbosity;
    options.models = given.models.empty() ? Path() : settled(given.models);
    options.drops_losers = given.drops_losers;
    for (const std::string& folder : given.repositories) {
        if (!std::filesystem::is_directory(folder)) {
            throw std::invalid_argument("-I takes a folder, and '" + folder + "' is none");
        }
        options.repositories.push_back(settled(folder));
    }
    for (const std::string& name : given.variants) {
        options.disabled_variants.push_back(lower_case(trimmed(name)));
    }
    for (const std::string& name : given.files) {
        const Path file = lower_case(trimmed(name));
        options.disabled_files.push_back(file.extension() == ".xml" ? file.stem() : file.filename());
    }
    for (const std::string& name : given.targets) {
        const std::optional<Target> target = target_named(name);
        if (!target) {
            throw std::invalid_argument("--disable-target takes cpu, openmp, cuda or opencl, not '" + name +
                                        "'");
        }
        options.disabled_targets.push_back(*target);
    }
    const std::string& extension = given.header_extension;
    options.header_extension = lower_case(extension.substr(extension.starts_with('.') ? 1 : 0));
    if (options.header_extension.empty() ||
        !is_identifier("_" + replaced(options.header_extension, "+", "_"))) {
        throw std::invalid_argument("'" + extension + "' is no extension for a header");
    }
    return options;
}

void add_examining(CLI::App& app, std::string& main_descriptor, std::string& folder, Examining& examining) {
    app.add_option("MAIN", main_descriptor, "The main descriptor; or, after --, a program and its arguments");
    app.add_option("-o,--build-dir", folder, "Where to build; by default here")->type_name("DIR");
    app.add_option("--only", examining.only, "Leave out the other interfaces")
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false);
    app.add_option("--budget", examining.budget_seconds,
                   "Time to spend; by default 30 for each interface, or 5 to verify it over its ranges")
        ->type_name("SECONDS");
    app.add_option("--time-limit", examining.time_limit_seconds,
                   "A run that overstays by this much has hung; by default 10")
        ->type_name("SECONDS");
}

// What is wrong with the call of `train` or `verify`, if anything.
std::string fault_in(const CLI::App& app, const Examining& examining, const std::optional<Words>& program) {
    for (const auto& [option, seconds] : {std::pair("--budget", examining.budget_seconds),
                                          std::pair("--time-limit", examining.time_limit_seconds)}) {
        if (seconds && (*seconds <= 0 || !std::isfinite(*seconds))) {
            return option + std::string(" takes a number of seconds above zero");
        }
    }
    if (!program) {
        return app.count("MAIN") == 0 ? "name a main descriptor, or a program after --" : "";
    }
    for (const CLI::Option* option : app.parse_order()) {
        if (option->get_name() != "--budget" && option->get_name() != "--time-limit") {
            return "with a program after --, only --budget and --time-limit may come before it";
        }
    }
    return program->empty() ? "name a program after --" : "";
}

// Takes what follows "--" off the arguments of `train` and `verify`. None of it is for us.
std::optional<Words> take_program(Words& arguments) {
    const auto dashes = std::ranges::find(arguments, "--");
    if (dashes == arguments.end() || (arguments[0] != "train" && arguments[0] != "verify")) {
        return std::nullopt;
    }
    Words program(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
    return program;
}

int run(int argc, char** argv) {
    CLI::App app("Builds programs that run the fastest variant of each function.", "tutti");
    app.set_version_flag("--version", "tutti " TUTTI_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Exit status: 0 done, 1 a fault in the input or the run, 2 a wrong call.");

    std::string main_descriptor;
    std::string folder = ".";
    bool builds = false;
    CLI::App* composing = app.add_subcommand("compose", "Write the headers, glue and makefile of a program");
    composing->add_option("MAIN", main_descriptor, "The main descriptor")->required();
    composing->add_option("-o,--output", folder, "Where to write; by default here")->type_name("DIR");
    composing->add_flag("--build", builds, "Then run make");
    composing->footer("Example: tutti compose main.xml && make && ./main");

    std::vector<std::string> descriptors;
    CLI::App* checking = app.add_subcommand("check", "Make all of compose's checks, and write nothing");
    checking->add_option("FILE", descriptors, "Descriptors of programs, interfaces or variants")->required();
    checking->footer("Example: tutti check saxpy.xml");

    Examining examining;
    CLI::App* training =
        app.add_subcommand("train", "Time every variant, over the ranges or on a program's calls");
    training->footer("Examples: tutti train main.xml --budget 60\n          tutti train -- ./main input.dat");
    CLI::App* verifying =
        app.add_subcommand("verify", "Run every variant on the same inputs, and compare the results");
    verifying->footer("Examples: tutti verify main.xml\n          tutti verify -- ./main input.dat");
    for (CLI::App* subcommand : {training, verifying}) {
        add_examining(*subcommand, main_descriptor, folder, examining);
    }

    ModelsCommand models(app);

    GivenOptions given;
    for (CLI::App* subcommand : {composing, checking, training, verifying, models.listing()}) {
        add_options(*subcommand, given);
    }
    add_models_options(*composing, given);
    Options options;
    Words arguments(argv + 1, argv + argc);
    const std::optional<Words> program = take_program(arguments);
    try {
        arguments = with_long_flags(arguments);
        app.parse(Words(arguments.rbegin(), arguments.rend()));
        options = options_from(given);
        models.check_call();
    } catch (const std::invalid_argument& error) {
        return wrong_call(error.what());
    } catch (const CLI::ParseError& error) {
        return error.get_exit_code() == 0 ? app.exit(error) : wrong_call(error.what());
    }

    if (models.is_called()) {
        return models.run(options);
    }
    const bool examines = *training || *verifying;
    examining.verifies = verifying->parsed();
    if (const std::string fault = examines ? fault_in(*app.get_subcommands()[0], examining, program) : "";
        !fault.empty()) {
        return wrong_call(fault);
    }
    if (program) {
        return examine(*program, examining);
    }
    if (folder.empty() || ((*composing || examines) && main_descriptor.empty())) {
        return wrong_call("a path is empty");
    }
    if (*composing) {
        return compose(main_descriptor, folder, builds, options);
    }
    if (*checking) {
        return check(descriptors, options);
    }
    return examines ? examine(main_descriptor, folder, examining, options)
                    : wrong_call("name a subcommand: compose, check, train, verify or models");
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const int status = run(argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            throw std::runtime_error("the output could not be written");
        }
        return status;
    } catch (const std::exception& error) {
        std::cerr << "tutti: error: " << error.what() << "\n";
        return exit_fault;
    }
}
