#include "models/losers.hpp"

#include <limits>

#include "ir/extent.hpp"
#include "models/context.hpp"
#include "perfmodel/built_in.hpp"

namespace tutti::tool {
namespace {

using runtime::ModelSet;
using runtime::Point;

constexpr double margin = 1.1;
constexpr std::size_t fewest_points_without_ranges = 8;
constexpr double never = std::numeric_limits<double>::infinity();

std::string space_of(const Variant& variant) {
    return variant.target == Target::cpu || variant.target == Target::openmp ? "host"
                                                                             : name_of(variant.target);
}

bool is_subset(const Words& some, const Words& all) {
    return std::ranges::all_of(some, [&](const std::string& word) { return contains(all, word); });
}

/// Whether `rival` may run wherever `variant` may. Only the same memory space will do, since the data may
/// be there, the other device may be absent, and a nested call cannot leave.
bool covers(const Variant& rival, const Variant& variant) {
    return space_of(rival) == space_of(variant) &&
           is_subset(texts_of(rival.call_conditions), texts_of(variant.call_conditions)) &&
           is_subset(rival.platform_conditions, variant.platform_conditions) &&
           is_subset(texts_of(rival.requirements), texts_of(variant.requirements)) &&
           (rival.is_included || !variant.is_included);
}

bool has_fault(const Match& match) {
    return std::ranges::any_of(match.current,
                               [](const auto& entry) { return !entry.second->document.fault.empty(); });
}

struct Occasion {
    std::string device;
    std::string category;
    int threads = 1;  ///< that are free
    Point at;
};

/// One variant's models for one instance.
struct Runner {
    const Variant* variant;
    ModelSet models;

    /// Where it was not timed with that many threads, more are taken to help perfectly, and fewer to cost
    /// nothing. Zero if nothing is known.
    double at_best(const Occasion& occasion) {
        double least = never;
        for (auto& [key, model] : models) {
            if (!applies(key, "run", occasion)) {
                continue;
            }
            const double seconds = model.predict(occasion.at).at_best();
            if (key.threads == threads_in(occasion)) {
                return seconds;
            }
            least = std::min(
                least, seconds * std::min(1.0, static_cast<double>(key.threads) / threads_in(occasion)));
        }
        return least == never ? 0 : least;
    }

    /// A program may change its operands before every call, so `prepare` counts in full.
    double at_worst(const Occasion& occasion) {
        return at_worst("run", occasion) + (variant->prepare ? at_worst("prepare", occasion) : 0);
    }

private:
    int threads_in(const Occasion& occasion) const {
        return variant->target == Target::openmp ? occasion.threads : 1;
    }

    static bool applies(const runtime::ModelKey& key, std::string_view activity, const Occasion& occasion) {
        return key.activity == activity && key.device == occasion.device && key.category == occasion.category;
    }

    double at_worst(std::string_view activity, const Occasion& occasion) {
        double least = never;
        for (auto& [key, model] : models) {
            const runtime::Estimate estimate =
                applies(key, activity, occasion) ? model.predict(occasion.at) : runtime::Estimate();
            if (estimate.vague()) {
                continue;
            }
            const double seconds = estimate.at_worst();
            if (key.threads == threads_in(occasion)) {
                return seconds;
            }
            least = std::min(
                least, seconds * std::max(1.0, static_cast<double>(key.threads) / threads_in(occasion)));
        }
        return least;
    }
};

/// Wherever any variant was timed in one memory space.
struct Trials {
    std::map<std::pair<std::string, std::string>, runtime::Cells> points;  ///< by device and category
    std::set<int> threads = {1};

    void add(const ModelSet& models, const std::string& space) {
        for (const auto& [key, model] : models) {
            if (key.activity == "run" && runtime::kind_of_device(key.device) == space) {
                threads.insert(key.threads);
                for (const runtime::Cell& cell : model.cells()) {
                    points[{key.device, key.category}].find_or_make(cell.at);
                }
            }
        }
    }
};

/// A few calls of one size say nothing of the sizes that were never tried.
bool is_thorough(const runtime::Cells& points, const Interface& interface, const runtime::Subject& subject) {
    for (std::size_t axis = 0; axis < points.box().lowest.sizes; ++axis) {
        const std::optional<std::size_t> index = interface.find(subject.sizes[axis]);
        const std::optional<Range> range = index ? interface.parameters[*index].range : std::nullopt;
        if (range ? points.box().lowest.value(axis) >
                            2 * (range->low > 0 ? range->low : (range->step > 0 ? 1 : range->high / 100)) ||
                        2 * points.box().highest.value(axis) < range->high
                  : points.all().size() < fewest_points_without_ranges) {
            return false;
        }
    }
    return true;
}

bool was_varied(const std::string& name, const std::vector<Match>& matches) {
    std::set<std::pair<double, double>> seen;
    for (const Match& match : matches) {
        for (const auto& [title, stored] : match.current) {
            const Words& hints = stored->subject().hints;
            const auto hint = static_cast<std::size_t>(std::ranges::find(hints, name) - hints.begin());
            for (const auto& [key, model] : stored->document.models) {
                const double as_category = values_in(key.category)[name];
                for (const runtime::Cell& cell : model.cells()) {
                    seen.emplace(as_category, hint < hints.size() ? cell.at.value(cell.at.sizes + hint) : 0);
                }
            }
        }
    }
    return seen.size() > 1;
}

class Judge {
public:
    Judge(const Interface& interface, const std::vector<Match>& matches)
        : interface_(interface), matches_(matches) {
        for (const Match& match : matches) {
            for (const auto& entry : match.current) {
                titles_.insert(entry.first);
            }
        }
    }

    /// Empty if it must stay.
    std::string reason_to_drop(std::size_t index, const std::vector<std::size_t>& rivals) const {
        const Match& match = matches_[index];
        if (rivals.empty() || titles_.empty() ||
            match.current.size() < std::max(titles_.size(), interface_.instances.size())) {
            return {};
        }
        for (const auto& [title, stored] : match.current) {
            if (stored->document.fault.empty() && !always_loses(index, rivals, title)) {
                return {};
            }
        }
        return has_fault(match) ? "failed in training" : "never the fastest";
    }

private:
    const Stored* stored_for(std::size_t index, const std::string& title,
                             const runtime::Subject& like) const {
        const auto found = matches_[index].current.find(title);
        return found != matches_[index].current.end() && found->second->subject().sizes == like.sizes &&
                       found->second->subject().hints == like.hints
                   ? found->second
                   : nullptr;
    }

    bool always_loses(std::size_t index, const std::vector<std::size_t>& rivals,
                      const std::string& title) const {
        const runtime::Document& own = matches_[index].current.at(title)->document;
        Runner runner = {&interface_.variants[index], own.models};
        Trials trials;
        std::vector<Runner> others;
        for (std::size_t other = 0; other < matches_.size(); ++other) {
            if (const Stored* stored = stored_for(other, title, own.subject)) {
                trials.add(stored->document.models, space_of(*runner.variant));
                if (std::ranges::count(rivals, other) > 0) {
                    others.push_back({&interface_.variants[other], stored->document.models});
                }
            }
        }
        for (const auto& [place, points] : trials.points) {
            if (!is_thorough(points, interface_, own.subject)) {
                return false;
            }
            for (const runtime::Cell& cell : points.all()) {
                for (const int threads : trials.threads) {
                    const Occasion occasion = {place.first, place.second, threads, cell.at};
                    const double seconds = runner.at_best(occasion);
                    if (std::ranges::none_of(others, [&](Runner& other) {
                            return margin * other.at_worst(occasion) < seconds;
                        })) {
                        return false;
                    }
                }
            }
        }
        return !trials.points.empty();
    }

    const Interface& interface_;
    const std::vector<Match>& matches_;
    std::set<std::string> titles_;
};

}  // namespace

Words unvaried_values(const Interface& interface, const std::vector<Match>& matches) {
    Words names;
    for (const ContextItem& item : context_of(interface)) {
        const std::optional<std::size_t> index = interface.find(item.name);
        if (item.meaning != Meaning::size && index && !interface.parameters[*index].range &&
            !was_varied(item.name, matches)) {
            add_once(names, item.name);
        }
    }
    return names;
}

std::map<std::size_t, std::string> losers_of(const Interface& interface, const std::vector<Match>& matches,
                                             const std::vector<bool>& spared) {
    const Judge judge(interface, matches);
    std::map<std::size_t, std::string> losers;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        // A rival that goes later is covered and beaten by one that stays.
        std::vector<std::size_t> rivals;
        for (std::size_t other = 0; other < matches.size(); ++other) {
            if (other != index && !losers.contains(other) && !has_fault(matches[other]) &&
                covers(interface.variants[other], interface.variants[index])) {
                rivals.push_back(other);
            }
        }
        if (std::string reason = spared[index] ? "" : judge.reason_to_drop(index, rivals); !reason.empty()) {
            losers[index] = std::move(reason);
        }
    }
    return losers;
}

}  // namespace tutti::tool
