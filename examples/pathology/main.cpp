// Finds and measures the nuclei of slides, tile by tile, on any number of MPI ranks.
#include <cstdio>
#include <memory>

#include "dealing.hpp"
#include "report.hpp"
#include "window.hpp"

namespace {

using namespace pathology;

void complain(const char* cause) {
    std::fprintf(stderr, "pathology: error: %s\n", cause);
}

int analyse(const Ranks& ranks, const Survey& survey, std::unique_ptr<Report> report) {
    if (report && survey.assumes_resolution()) {
        std::fprintf(stderr,
                     "pathology: note: where a file names no resolution, a pixel is taken as %g microns; see "
                     "--microns\n",
                     usual_microns);
    }
    Window window(survey);
    try {
        ranks.deal(
            survey.tiles(), survey.options().window,
            {[&](long tile) { window.start(tile); },
             [&](long /*tile*/) { return window.finish_oldest().packed(); },
             [&](long tile, const Message& message) { report->add(tile, Findings::unpacked(message)); }});
        if (report) {
            report->publish();
        }
        return 0;
    } catch (const std::exception& error) {
        complain(error.what());
        if (report) {
            report->say_what_is_kept();
        }
        report.reset();
        ranks.abort(1);
        return 1;
    }
}

}  // namespace

int main(int argc, char** argv) {
    const Ranks ranks;
    std::unique_ptr<Survey> survey;
    std::unique_ptr<Report> report;
    std::string complaint;
    int status = 0;
    try {
        const Options options = parse_options(argc, argv);
        if (!options.wants_help) {
            survey = std::make_unique<Survey>(options);
            report = ranks.own() == 0 ? std::make_unique<Report>(*survey) : nullptr;
        } else if (ranks.own() == 0) {
            std::fputs(help, stdout);
        }
    } catch (const std::exception& error) {
        complaint = error.what();
        status = dynamic_cast<const UsageError*>(&error) != nullptr ? 2 : 1;
    }
    // Most of these faults are the same on every rank, and only the first that has one speaks.
    const Ranks::Verdict worst = ranks.worst(status);
    if (worst.status != 0 && worst.rank == ranks.own()) {
        complain(complaint.c_str());
    }
    return worst.status == 0 && survey ? analyse(ranks, *survey, std::move(report)) : worst.status;
}
