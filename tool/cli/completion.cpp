#include "cli/completion.hpp"

#include <CLI/CLI.hpp>
#include <iostream>

#include "base/system.hpp"

namespace tutti::tool {
namespace {

std::vector<const CLI::App*> shown_subcommands(const CLI::App& app) {
    return app.get_subcommands([](const CLI::App* each) { return !each->get_group().empty(); });
}

Words candidates_for(const CLI::App& app, const Words& words) {
    const CLI::App* current = &app;
    for (auto word = words.begin(); word + 1 != words.end(); ++word) {
        for (const CLI::App* subcommand : shown_subcommands(*current)) {
            current = subcommand->get_name() == *word ? subcommand : current;
        }
        if (*word == "--") {
            return {};
        }
    }
    if (words.size() > 1 && words[words.size() - 2] == "--disable-target") {
        return {"cpu", "openmp", "cuda", "opencl"};
    }
    Words candidates = current->get_name() == "completion" ? Words{"bash", "zsh"} : Words();
    for (const CLI::App* subcommand : shown_subcommands(*current)) {
        candidates.push_back(subcommand->get_name());
    }
    for (const CLI::Option* option : current->get_options()) {
        for (const std::string& name : words.back().starts_with('-') ? option->get_lnames() : Words()) {
            candidates.push_back("--" + name);
        }
    }
    return candidates;
}

}  // namespace

void print_completions(const CLI::App& app, const Words& words) {
    for (const std::string& candidate : words.empty() ? Words() : candidates_for(app, words)) {
        if (candidate.starts_with(words.back())) {
            std::cout << candidate << '\n';
        }
    }
}

void print_completion_script(const std::string& shell) {
    std::cout << read_file(installed_library().parent_path() / "completion" / ("tutti." + shell));
}

}  // namespace tutti::tool
