// What `tutti probe` hands its checked call to, so that `tutti` itself needs no driver. The arguments are
// --full, --json, and names of kinds and groups.
#include <fmt/core.h>

#include <algorithm>

#include "probe/description_file.hpp"
#include "probe/program/keeping.hpp"
#include "probe/program/printing.hpp"
#include "probe/request.hpp"
#include "support/notice.hpp"
#include "support/settings.hpp"

namespace tutti::runtime {
namespace {

Request request_from(const std::vector<std::string>& arguments) {
    Request request;
    for (const std::string& word : arguments) {
        if (word == "--json") {
            request.prints_tables = false;
            continue;
        }
        request.depth = Depth::full;
        if (word != "--full") {
            (std::ranges::count(probe_kinds, word) > 0 ? request.kinds : request.groups).push_back(word);
        }
    }
    return request;
}

/// Says why not, if it cannot be stored.
std::optional<std::string> store(Survey& survey, const std::filesystem::path& home) {
    if (home.empty()) {
        return "there is no home folder";
    }
    try {
        keep(survey, path_of_description(home, survey.description.machine));
    } catch (const std::runtime_error& fault) {
        return fault.what();
    }
    return std::nullopt;
}

void probe(const Request& request) {
    const std::filesystem::path home = Settings::from_environment().home;
    Survey survey = survey_machine(request);
    if (survey.tables == 0) {
        throw std::runtime_error("nothing of what was asked for could be measured");
    }
    const std::optional<std::string> why_not = store(survey, home);
    const std::string unkept =
        fmt::format("programs will not see this description ({}); set TUTTI_HOME to another folder",
                    why_not.value_or(""));
    if (!request.prints_tables) {
        fmt::print("{}", render(survey.description));
        if (why_not) {
            notice(unkept);
        }
        return;
    }
    print_summary(survey.description);
    if (why_not) {
        throw std::runtime_error(unkept);
    }
    fmt::print("\nStored in {}\n", path_of_description(home, survey.description.machine).string());
}

}  // namespace
}  // namespace tutti::runtime

int main(int argc, char** argv) {
    using namespace tutti::runtime;
    try {
        probe(request_from({argv + 1, argv + argc}));
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            throw std::runtime_error("the output could not be written");
        }
        return 0;
    } catch (const std::exception& fault) {
        std::fflush(stdout);
        print_error(fault.what());
        return 1;
    }
}
