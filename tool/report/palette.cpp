#include "report/palette.hpp"

namespace tutti::tool::report {

std::string colour_class(std::size_t index) {
    constexpr std::size_t colours = 8;
    return fmt::format("c{}{}", index % colours, index >= colours ? " again" : "");
}

Html key_of(std::string_view classes, std::string_view name) {
    return html(R"(<span class="key"><i class="{}"></i><code>{}</code></span>)", classes, name);
}

Palette::Palette(LearntComponent& learnt, const Usage& usage) {
    std::set<Runner> all;
    for (Comparison& comparison : learnt.comparisons) {
        for (const Column& column : comparison.table.columns()) {
            all.insert(runner_of(column));
        }
    }
    for (const auto& entry : usage.runners) {
        all.insert(entry.first);
    }
    runners_.assign(all.begin(), all.end());
    std::ranges::sort(runners_, {},
                      [](const Runner& runner) { return std::pair(runner.device != "host", runner); });
}

std::string Palette::class_of(const Runner& runner) const {
    return colour_class(static_cast<std::size_t>(std::ranges::find(runners_, runner) - runners_.begin()));
}

std::string Palette::name_of(const Runner& runner) const {
    const bool is_alone = std::ranges::count(runners_, runner.variant, &Runner::variant) == 1;
    return is_alone ? runner.variant : runner.variant + " on " + runner.device;
}

}  // namespace tutti::tool::report
