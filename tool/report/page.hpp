// The whole report: one page of HTML, which refers to nothing outside itself.
#pragma once

#include "report/learnt.hpp"

namespace tutti::tool::report {

/// Every report starts so, and no other file is overwritten.
constexpr std::string_view opening = "<!DOCTYPE html>\n<!-- Written by tutti report. -->\n";

/// With a trace, `learnt` loses the components that the run did not call: a store serves many programs.
std::string page_of(Learnt& learnt, const std::optional<Trace>& trace);

}  // namespace tutti::tool::report
