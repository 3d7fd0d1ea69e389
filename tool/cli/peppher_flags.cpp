#include "cli/peppher_flags.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "base/text.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {
namespace {

struct Flag {
    std::string name;
    std::string replacement;  // the value follows a final equals sign
};

const std::vector<Flag>& flags() {
    static const std::vector<Flag> all = {{"-v", "--verbose="},
                                          {"-wrapperFilesExt", "--header-extension="},
                                          {"-disableImpls", "--disable-variants="},
                                          {"-disableXMLFiles", "--disable-files="},
                                          {"-disableCPU", "--disable-target=cpu,openmp"},
                                          {"-disableCUDA", "--disable-target=cuda"},
                                          {"-disableOpenCL", "--disable-target=opencl"},
                                          {"-useHistoryModels", ""},
                                          {"-useRegressionModels", ""},
                                          {"-useNLRegressionModels", ""}};
    return all;
}

// Empty for a flag that changes nothing.
std::string long_form_of(const std::string& argument) {
    const std::size_t equals = argument.find('=');
    const std::string name = argument.substr(0, equals);
    const std::string value = equals == std::string::npos ? "" : argument.substr(equals + 1);
    Words names;
    for (const Flag& flag : flags()) {
        if (lower_case(flag.name) == lower_case(name)) {
            return !flag.replacement.ends_with('=') ? flag.replacement
                   : !value.empty()                 ? flag.replacement + value
                   : flag.name == "-v"              ? "--verbose"
                                                    : "";
        }
        names.push_back(flag.name);
    }
    fmt::print(stderr, "tutti: warning: the flag '{}' is unknown, and is ignored{}\n", name,
               suggestion(name, names, "see 'tutti compose --help'"));
    return {};
}

}  // namespace

Words with_long_flags(const Words& arguments) {
    // PEPPHER's utility mode, in which it ignores all else.
    constexpr std::string_view utility = "-generatecompfiles";
    for (const std::string& argument : arguments) {
        if (lower_case(argument.substr(0, argument.find('='))) == utility) {
            Words call = {"scaffold", "--"};
            append(call, comma_separated(argument.substr(std::min(argument.size(), utility.size() + 1))));
            return call;
        }
    }
    Words result;
    bool are_all_operands = false;
    for (const std::string& argument : arguments) {
        const bool is_value =
            !result.empty() &&
            contains({"-o", "--output", "--build-dir", "-I", "-p", "--budget", "--flags"}, result.back());
        const bool is_ours = argument.size() < 2 || argument[0] != '-' || argument == "-h" ||
                             contains({"--", "-o", "-I", "-p"}, argument.substr(0, 2));
        are_all_operands = are_all_operands || argument == "--";
        if (argument == "--flags=" && !is_value && !are_all_operands) {
            // From an empty make variable. The parser would take the next argument for its value.
            append(result, Words{"--flags", ""});
        } else if (is_value || is_ours || are_all_operands) {
            result.push_back(argument);
        } else if (std::string flag = long_form_of(argument); !flag.empty()) {
            result.push_back(std::move(flag));
        }
    }
    return result;
}

}  // namespace tutti::tool
