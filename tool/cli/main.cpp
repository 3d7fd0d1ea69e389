#include <CLI/CLI.hpp>
#include <cmath>
#include <iostream>

#include "cli/subcommands.hpp"

namespace {

using namespace tutti::tool;

int wrong_call(const std::string& message) {
    std::cerr << "tutti: error: " << message << "; see 'tutti --help'\n";
    return exit_wrong_call;
}

bool is_peppher_flag(const std::string& argument) {
    const std::string flag = CLI::detail::to_lower(argument);
    for (const char* start : {"-v=", "-disable", "-use", "-wrapperfilesext", "-generatecompfiles"}) {
        if (flag.starts_with(start)) {
            return true;
        }
    }
    return false;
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

    double budget_seconds = 0;
    CLI::App* training = app.add_subcommand("train", "Time every variant over the declared ranges");
    training->add_option("MAIN", main_descriptor, "The main descriptor")->required();
    training->add_option("-o,--build-dir", folder, "Where to build; by default here")->type_name("DIR");
    const CLI::Option* budget =
        training->add_option("--budget", budget_seconds, "Time to spend; by default 30 for each interface")
            ->type_name("SECONDS");
    training->footer("Example: tutti train main.xml --budget 60");

    for (int i = 1; i < argc; ++i) {
        if (is_peppher_flag(argv[i])) {
            return wrong_call("PEPPHER's flag '" + std::string(argv[i]) +
                              "' is not supported by this version of Tutti");
        }
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return error.get_exit_code() == 0 ? app.exit(error) : wrong_call(error.what());
    }

    if (folder.empty() || ((*composing || *training) && main_descriptor.empty())) {
        return wrong_call("a path is empty");
    }
    if (*composing) {
        return compose(main_descriptor, folder, builds);
    }
    if (*checking) {
        return check(descriptors);
    }
    if (!*training) {
        return wrong_call("name a subcommand: compose, check or train");
    }
    if (*budget && (budget_seconds <= 0 || !std::isfinite(budget_seconds))) {
        return wrong_call("--budget takes a number of seconds above zero");
    }
    return train(main_descriptor, folder, *budget ? std::optional(budget_seconds) : std::nullopt);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "tutti: error: " << error.what() << "\n";
        return exit_fault;
    }
}
