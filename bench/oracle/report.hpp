// Prints outcomes as they come, and what they add up to.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "contest.hpp"

class Report {
public:
    void begin_table(const std::string& title, const std::string& interface,
                     const std::vector<std::string>& contenders);
    void add_row(const std::string& name, const Outcome& outcome);
    void print_summary() const;

private:
    struct Share {
        std::string interface;
        std::string name;
        double of_oracle;
    };

    std::string interface_;
    std::vector<std::string> contenders_;
    std::vector<Share> shares_;
    std::map<std::string, std::set<std::string>> chosen_by_target_;
};

/// The library's variants are named for their targets: "sequential", "threaded", "CUDA" or "OpenCL".
std::string target_of(const std::string& variant);
