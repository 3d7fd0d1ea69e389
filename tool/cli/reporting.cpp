// `tutti report`.
#include <fmt/core.h>

#include <fstream>

#include "cli/subcommands.hpp"
#include "report/page.hpp"

namespace tutti::tool {
namespace {

/// A slip such as `-o run.json` must not cost the trace.
void check_replaceable(const Path& page) {
    if (!std::filesystem::exists(page)) {
        return;
    }
    if (!std::filesystem::is_regular_file(page)) {
        throw std::runtime_error(fmt::format(
            "'{}' is no plain file; give -o a file's name, or - for the standard output", shown(page)));
    }
    std::string start(report::opening.size(), '\0');
    std::ifstream(page, std::ios::binary).read(start.data(), std::ssize(start));
    if (start != report::opening && std::filesystem::file_size(page) > 0) {
        throw std::runtime_error(fmt::format(
            "'{}' exists, and is no earlier report; remove it, or give -o another name", shown(page)));
    }
}

}  // namespace

int write_report(const std::string& trace_file, const std::string& page, const std::string& machine) {
    if (page != "-") {
        check_replaceable(page);
    }
    std::optional<report::Trace> trace;
    try {
        trace = trace_file.empty() ? std::nullopt : std::optional(report::read_trace(trace_file));
    } catch (const report::FaultyTrace& fault) {
        std::fputs(fault.what(), stderr);
        return exit_fault;
    }
    report::Learnt learnt = report::read_learnt(machine, trace);
    const std::string text = report::page_of(learnt, trace);
    if (page == "-") {
        std::fwrite(text.data(), 1, text.size(), stdout);
    } else {
        replace_file(page, text);
        fmt::print("wrote {}\n", shown(page));
    }
    return exit_done;
}

}  // namespace tutti::tool
