#include "way.hpp"

#include <iomanip>
#include <map>
#include <optional>
#include <sstream>

#include "../common/timing.hpp"

tutti::Split Cut::split() const {
    std::vector<tutti::Part> parts;
    if (host_share > 0) {
        parts.emplace_back(host_variant, host_share);
    }
    parts.insert(parts.end(), chunks, {device_variant, (1 - host_share) / chunks});
    return {parts, order};
}

std::string short_name(const std::string& variant) {
    return variant.substr(variant.find('_') + 1);
}

std::string percent(double share) {
    std::ostringstream text;
    text << std::setprecision(share < 0.1 ? 2 : 3) << 100 * share << '%';
    return text.str();
}

std::string describe(const Way& way) {
    if (way.parts.size() == 1 && way.order == tutti::Order::as_given) {
        return short_name(way.parts[0].variant) + " alone";
    }
    std::string text;
    for (auto part = way.parts.begin(); part != way.parts.end();) {
        const std::string& variant = part->variant;
        int chunks = 0;
        double share = 0;
        for (; part != way.parts.end() && part->variant == variant; ++part, ++chunks) {
            share += part->share;
        }
        text += (chunks > 1 ? std::to_string(chunks) + " x " : "") + short_name(variant) + " " +
                percent(share) + ", ";
    }
    return text + (way.order == tutti::Order::by_cost ? "by cost" : "as given");
}

double time_call(Job& job, const Way& way) {
    std::optional<tutti::OnlyVariant> only_variant;
    std::optional<tutti::OnlySplit> only_split;
    if (way.parts.size() > 1 || way.order == tutti::Order::by_cost) {
        only_split.emplace(way);
    } else if (!way.parts.empty()) {
        only_variant.emplace(way.parts[0].variant);
    }
    job.prepare();
    return seconds_of([&] { job.call(); });
}

double time_turn(Job& job, const Way& way, double seconds, std::size_t fewest, double hopeless_seconds) {
    time_call(job, way);
    std::vector<double> samples = {time_call(job, way)};
    for (double spent = samples[0];
         spent < seconds || (samples.size() < fewest && median(samples) < hopeless_seconds);
         spent += samples.back()) {
        samples.push_back(time_call(job, way));
    }
    return median(samples);
}

Way observe_choice(Job& job) {
    std::multimap<double, Way> by_time;
    while (by_time.size() < 3) {
        tutti::reset_stats();
        const double seconds = time_call(job, {});
        const tutti::Stats stats = tutti::stats();
        if (stats.calls.empty()) {
            throw std::runtime_error("no variant ran");
        }
        by_time.emplace(seconds,
                        stats.split_calls > 0 ? stats.latest_split : alone(stats.calls.begin()->first));
    }
    return std::next(by_time.begin())->second;
}
