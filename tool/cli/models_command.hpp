// The command line of `tutti models`.
#pragma once

#include "ir/options.hpp"

namespace CLI {
class App;
}

namespace tutti::tool {

class ModelsCommand {
public:
    /// Adds the subcommand. Parsing then fills in this object.
    explicit ModelsCommand(CLI::App& app);
    ModelsCommand(const ModelsCommand&) = delete;
    ModelsCommand& operator=(const ModelsCommand&) = delete;

    /// It reads a program, and so takes compose's options too.
    CLI::App* listing() const { return listing_; }

    /// Throws std::invalid_argument for a wrong call.
    void check_call() const;
    /// Returns the exit status.
    int run(const Options& options) const;

private:
    int list(const Options& options) const;
    void show() const;
    void export_file() const;
    void import_file() const;
    void forget_some() const;
    std::string machine_or_this() const;

    CLI::App* command_;
    CLI::App* listing_;
    CLI::App* showing_;
    CLI::App* exporting_;
    CLI::App* importing_;
    CLI::App* forgetting_;

    std::string machine_;
    std::string file_;
    Words files_;
    std::string interface_;
    std::string variant_;
    Words interfaces_;
    Words context_;
    bool shows_links_ = false;
    bool as_this_machine_ = false;
    bool forgets_stale_ = false;
    bool forgets_all_ = false;
};

}  // namespace tutti::tool
