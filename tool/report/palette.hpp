// The colour of each variant, which is the same in every chart of its component.
#pragma once

#include "report/html.hpp"
#include "report/learnt.hpp"
#include "report/usage.hpp"

namespace tutti::tool::report {

/// The style sheet's class for a series. After eight, the colours come again in another shade.
std::string colour_class(std::size_t index);

/// An entry of a legend.
Html key_of(std::string_view classes, std::string_view name);

class Palette {
public:
    Palette(LearntComponent& learnt, const Usage& usage);

    const std::vector<Runner>& runners() const { return runners_; }
    std::string class_of(const Runner& runner) const;
    /// With its device, if the variant has run on several kinds.
    std::string name_of(const Runner& runner) const;
    Html key_of(const Runner& runner) const { return report::key_of(class_of(runner), name_of(runner)); }

private:
    std::vector<Runner> runners_;
};

inline Runner runner_of(const Column& column) {
    return {column.name, column.device};
}

}  // namespace tutti::tool::report
