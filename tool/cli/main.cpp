#include <CLI/CLI.hpp>
#include <cmath>
#include <iostream>

#include "cli/completion.hpp"
#include "cli/models_command.hpp"
#include "cli/peppher_flags.hpp"
#include "cli/probe_command.hpp"
#include "cli/shared_options.hpp"
#include "cli/subcommands.hpp"

namespace {

using namespace tutti::tool;

int wrong_call(const std::string& message) {
    std::cerr << "tutti: error: " << message << "; see 'tutti --help'\n";
    return exit_wrong_call;
}

void add_examining(CLI::App& app, Words& files, std::string& folder, Examining& examining) {
    app.add_option("FILE", files,
                   "As for compose, or a CMake build's targets; or, after --, a program and its arguments");
    app.add_option("-o,--build-dir", folder, "A CMake build, or else where to build; by default here")
        ->type_name("DIR");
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
std::string fault_in(const CLI::App& app, const Examining& examining, const std::optional<Words>& program,
                     bool is_of_cmake) {
    for (const auto& [option, seconds] : {std::pair("--budget", examining.budget_seconds),
                                          std::pair("--time-limit", examining.time_limit_seconds)}) {
        if (seconds && (*seconds <= 0 || !std::isfinite(*seconds))) {
            return option + std::string(" takes a number of seconds above zero");
        }
    }
    if (!program) {
        return app.count("FILE") == 0 && !is_of_cmake
                   ? "name a main descriptor, a CMake build with --build-dir, or a program after --"
                   : "";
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

// What the subcommands' arguments are parsed into.
struct Call {
    Words files;
    std::string folder = ".";
    bool builds = false;
    Examining examining;
    Words functions;
    Words components;
    bool is_in_place = false;
    std::string shell;
    std::string page = "report.html";
    std::string machine;
    LibraryOptions library;
    bool is_trainer = false;
    GivenOptions given;
};

CLI::App* add_writing(CLI::App& app, const char* name, const char* summary, const char* files, Call& call) {
    CLI::App* subcommand = app.add_subcommand(name, summary);
    subcommand->add_option("FILE", call.files, files)->required();
    subcommand->add_option("-o,--output", call.folder, "Where to write; by default here")->type_name("DIR");
    return subcommand;
}

void add_composing(CLI::App& app, Call& call) {
    CLI::App* composing = add_writing(app, "compose", "Write the headers, glue and makefile of a program",
                                      "The main descriptor, or the program's sources, or both", call);
    composing->add_flag("--build", call.builds, "Then run make");
    composing->footer(
        "Examples: tutti compose main.xml && make && ./main\n"
        "          tutti compose main.cpp saxpy.hpp saxpy.cpp --build\n"
        "          tutti compose --library kernels saxpy.hpp saxpy.cpp -o build --build");

    CLI::App* checking = app.add_subcommand("check", "Make all of compose's checks, and write nothing");
    checking->add_option("FILE", call.files, "Descriptors or annotated sources")->required();
    checking->footer("Example: tutti check saxpy.xml");

    CLI::App* training =
        app.add_subcommand("train", "Time every variant, over the ranges or on a program's calls");
    training->footer(
        "Examples: tutti train main.xml --budget 60\n          tutti train --build-dir build\n"
        "          tutti train -- ./main input.dat");
    CLI::App* verifying =
        app.add_subcommand("verify", "Run every variant on the same inputs, and compare the results");
    verifying->footer(
        "Examples: tutti verify main.xml\n          tutti verify --build-dir build\n"
        "          tutti verify -- ./main input.dat");
    for (CLI::App* subcommand : {training, verifying}) {
        add_examining(*subcommand, call.files, call.folder, call.examining);
    }

    // An empty group keeps it out of the help.
    CLI::App* building =
        add_writing(app, "cmake-step", "What tutti_add_components runs", "Its files", call)->group("");
    building->add_option("--name", call.library.name)->required();
    building->add_option("--object-folder", call.library.object_folder);
    building->add_option("--cuda-compiler", call.library.cuda_compiler);
    building->add_option("--cuda-flags", call.library.cuda_flags);
    building->add_option("--launcher", call.library.launcher);
    building->add_flag("--debug", call.library.is_for_debugging);
    building->add_flag("--fortran", call.library.has_fortran);
    building->add_flag("--trainer", call.is_trainer);
    for (CLI::App* subcommand : {composing, checking, training, verifying, building}) {
        add_options(*subcommand, call.given);
    }
    add_models_options(*composing, call.given);
    add_models_options(*building, call.given);
}

void add_authoring(CLI::App& app, Call& call) {
    CLI::App* scaffolding = add_writing(
        app, "scaffold", "Write descriptors and stubs for the functions of a header", "Headers", call);
    scaffolding->add_option("--only", call.functions, "Leave out the other functions")
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false);
    scaffolding->footer("Example: tutti scaffold saxpy.hpp");

    CLI::App* describing = add_writing(app, "describe", "Write the descriptors of annotated sources",
                                       "Annotated headers and sources", call);
    describing->footer(
        "Examples: tutti describe saxpy.hpp saxpy.cpp -o descriptors\n          tutti describe saxpy.hpp "
        "saxpy.cpp -o -");

    CLI::App* rewriting = app.add_subcommand(
        "rewrite", "Put runs of calls on plain arrays into regions, so that they stop copying");
    rewriting->add_option("FILE", call.files, "A source that calls components")->required()->expected(1);
    rewriting->add_flag("--in-place", call.is_in_place, "Edit the file, as well as printing the difference");
    rewriting
        ->add_option("--components", call.components,
                     "Descriptors or headers of interfaces that it does not include")
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false);
    rewriting->footer("Examples: tutti rewrite main.c\n          tutti rewrite main.c -p build --in-place");
    for (CLI::App* subcommand : {scaffolding, describing, rewriting}) {
        add_flag_options(*subcommand, call.given);
    }
}

void add_reporting(CLI::App& app, Call& call) {
    CLI::App* reporting =
        app.add_subcommand("report", "Write one web page of the models, a run's choices and its timeline");
    reporting->add_option("TRACE", call.files, "What a program wrote under TUTTI_TRACE")->expected(0, 1);
    reporting->add_option("-o,--output", call.page, "The page; by default report.html")->type_name("FILE");
    reporting->add_option("--machine", call.machine, "That machine's models, not the trace's or this one's")
        ->type_name("NAME");
    reporting->footer("Example: TUTTI_TRACE=run.json ./main && tutti report run.json -o run.html");
}

int run_examining(const CLI::App& subcommand, Call& call, const std::optional<Words>& program,
                  const Options& options) {
    call.examining.verifies = subcommand.get_name() == "verify";
    const bool is_of_cmake = !program && is_cmake_build(call.folder);
    if (const std::string fault = fault_in(subcommand, call.examining, program, is_of_cmake);
        !fault.empty()) {
        return wrong_call(fault);
    }
    if (!is_of_cmake && !call.files.empty() && is_program(call.files[0])) {
        return wrong_call("'" + call.files[0] + "' is a program; put -- before it");
    }
    return program       ? examine(*program, call.examining)
           : is_of_cmake ? examine_cmake_build(call.files, call.folder, call.examining)
                         : examine(call.files, call.folder, call.examining, options);
}

// What the first word that was not expected may have been meant to be.
std::string guess_at(const CLI::App& app) {
    const CLI::App* last = &app;
    while (!last->get_subcommands().empty()) {
        last = last->get_subcommands()[0];
    }
    Words known;
    for (const CLI::App* subcommand : last->get_subcommands(nullptr)) {
        known.push_back(subcommand->get_name());
    }
    for (const CLI::Option* option : last->get_options()) {
        known.push_back(option->get_name());
    }
    const Words extras = app.remaining(true);
    const std::string meant =
        extras.empty() ? "" : near_miss(extras[0].substr(0, extras[0].find('=')), known);
    return meant.empty() ? "" : " (did you mean '" + meant + "'?)";
}

int run(int argc, char** argv) {
    CLI::App app("Builds programs that run the fastest variant of each function.", "tutti");
    app.set_version_flag("--version", "tutti " TUTTI_VERSION);
    app.require_subcommand(0, 1);
    app.footer(
        "Each subcommand's --help has an example.\nExit status: 0 done, 1 a fault in the input or the run, 2 "
        "a wrong call.");

    Call call;
    add_composing(app, call);
    add_authoring(app, call);
    ProbeCommand probe(app);
    ModelsCommand models(app);
    add_options(*models.listing(), call.given);
    add_reporting(app, call);
    CLI::App* completing =
        app.add_subcommand("completion", "Print the script that lets a shell complete these commands");
    completing->add_option("SHELL", call.shell)->required()->check(CLI::IsMember({"bash", "zsh"}));
    completing->footer("Example: source <(tutti completion bash)");

    Options options;
    Words arguments(argv + 1, argv + argc);
    if (!arguments.empty() && arguments[0] == "--complete") {
        print_completions(app, Words(arguments.begin() + 1, arguments.end()));
        return exit_done;
    }
    if (!arguments.empty() && arguments[0] == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    }
    const std::optional<Words> program = take_program(arguments);
    try {
        arguments = with_long_flags(arguments);
        app.parse(Words(arguments.rbegin(), arguments.rend()));
        options = options_from(call.given);
        models.check_call();
    } catch (const std::invalid_argument& error) {
        return wrong_call(error.what());
    } catch (const CLI::ExtrasError& error) {
        return wrong_call(error.what() + guess_at(app));
    } catch (const CLI::ParseError& error) {
        return error.get_exit_code() == 0 ? app.exit(error) : wrong_call(error.what());
    }
    if (app.get_subcommands().empty()) {
        return wrong_call(
            "name a subcommand: compose, check, train, verify, probe, models, report, scaffold, describe or "
            "rewrite");
    }
    if (call.folder.empty() || call.page.empty() || contains(call.files, "")) {
        return wrong_call("a path is empty");
    }
    const CLI::App& subcommand = *app.get_subcommands()[0];
    const std::string& name = subcommand.get_name();
    if (name == "probe") {
        probe.run();
    }
    options.library = name == "cmake-step" ? call.library : options.library;
    return name == "models"       ? models.run(options)
           : name == "compose"    ? compose(call.files, call.folder, call.builds, options)
           : name == "check"      ? check(call.files, options)
           : name == "scaffold"   ? scaffold(call.files, call.functions, call.folder, options)
           : name == "describe"   ? describe(call.files, call.folder, options)
           : name == "rewrite"    ? rewrite(call.files[0], call.components, call.is_in_place, options)
           : name == "report"     ? write_report(joined(call.files, ""), call.page, call.machine)
           : name == "cmake-step" ? build_for_cmake(call.files, call.folder, call.is_trainer, options)
           : name == "completion" ? (print_completion_script(call.shell), exit_done)
                                  : run_examining(subcommand, call, program, options);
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
