// The parts of the page. They lay out what the other files here work out.
#pragma once

#include "report/curves.hpp"
#include "report/palette.hpp"
#include "report/plot.hpp"

namespace tutti::tool::report {

// page.css and timeline.js, which the build embeds.
extern const char* const style_sheet;
extern const char* const timeline_script;

/// Without a trace, `usage` is empty.
Html component_view(LearntComponent& learnt, const Usage& usage, const std::optional<Trace>& trace);

/// With one component, its variants have colours; with more, each component has one.
Html timeline_view(const Trace& trace, const Totals& totals, Learnt& learnt);

Html machine_view(Learnt& learnt);

/// Lines over their samples, in a frame that also holds `reach` on the x axis. `series` has a class and a
/// name for each column.
struct Series {
    std::string classes;
    std::string name;
};
Plot plot_of(const Curves& curves, const std::vector<Series>& series, Unit x_unit, Range reach = {});

}  // namespace tutti::tool::report
