// The options that several subcommands take.
#pragma once

#include "ir/options.hpp"

namespace CLI {
class App;
}

namespace tutti::tool {

/// As the command line spells them.
struct GivenOptions {
    Words repositories;
    Words variants;
    Words files;
    Words targets;
    std::string header_extension = "h";
    int verbosity = 0;
    std::string models;
    bool drops_losers = false;
    std::string platform;
    std::string database;
    std::string flags;
    std::string library;
};

/// For a subcommand that reads C or C++.
void add_flag_options(CLI::App& app, GivenOptions& given);
/// Those and more, for one that reads components.
void add_options(CLI::App& app, GivenOptions& given);
void add_models_options(CLI::App& app, GivenOptions& given);

/// Throws std::invalid_argument for a wrong call, and std::runtime_error for a faulty description.
Options options_from(const GivenOptions& given);

/// Make runs in another folder, where a relative `-include` or `-isystem` would lead nowhere.
std::string with_settled_paths(const std::string& flags);

}  // namespace tutti::tool
