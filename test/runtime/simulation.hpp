// A machine on which nothing runs: its variants only say how long they would take. It learns and chooses with
// the runtime's own models and rules, so tests of those need no clock.
#pragma once

#include <deque>
#include <functional>
#include <random>
#include <set>

#include "perfmodel/predictor.hpp"
#include "select/choice.hpp"

namespace simulation {

using namespace tutti::runtime;
using Values = std::vector<double>;

constexpr SpaceId device = 1;
constexpr Seconds task = 15 * microsecond;
constexpr Seconds latency = 15 * microsecond;
constexpr double link_bytes_per_second = 1e10;

struct Variant {
    std::function<Seconds(const Values&)> time;
    SpaceId space = host_space;
    int threads = 1;
    Seconds loading = 0;  ///< at each first use of sizes within a factor of four; the oracle pays it too
    bool links_library = false;
    std::set<int> octaves_seen = {};
    int runs = 0;
    Seconds longest_run = 0;
};

/// Each call reads eight bytes of the caller's own memory for each unit of its first context value.
class Machine {
public:
    explicit Machine(std::vector<Variant> all, std::vector<tutti_context_item> context = {{"n", TUTTI_SIZE}},
                     const Description& platform = {}, double flops_per_element = 0)
        : variants(std::move(all)),
          items_(std::move(context)),
          flops_per_element_(flops_per_element),
          predictor(table()) {
        for (const Variant& variant : variants) {
            const bool on_host = variant.space == host_space;
            predictor.add_candidate(models.emplace_back(), on_host ? "host" : "device",
                                    Roofline::of(platform, on_host ? "host" : "cuda: device"),
                                    {variant.links_library, variant.threads > 1});
        }
    }

    /// Returns the variant that ran.
    std::size_t call(const Values& values) {
        const Context context = context_of(values);
        std::vector<Offer> offers;
        offers.reserve(variants.size());
        Seconds least = 1e30;
        for (std::size_t index = 0; index < variants.size(); ++index) {
            const Variant& one = variants[index];
            offers.push_back({index, one.space, one.threads, predict(index, values), 0,
                              one.space == host_space ? 0 : task});
            least = std::min(least, one.time(values) + surroundings(one, values));
        }
        const Cargo cargo = {starts_on_device ? &made_on_device(values) : nullptr,
                             static_cast<std::size_t>(8 * values[0]), true};
        const Choice choice = choose(offers, {&cargo, 1}, links_, learns ? &exploration_ : nullptr);
        settle(choice, offers, {&cargo, 1}, links_);
        Variant& chosen = variants[choice.offer];
        const bool is_new_size = chosen.octaves_seen.insert(std::ilogb(values[0]) / 2).second;
        const Seconds run = chosen.time(values) * noise() + (is_new_size ? chosen.loading : 0);
        const Seconds took = run + surroundings(chosen, values);
        if (choice.exploring) {
            exploration_.begin(choice.offer, choice.price);
            exploration_.correct(std::max(0.0, took - choice.best_total) - choice.price);
        } else {
            exploration_.worked(took);
        }
        if (learns) {
            predictor.observe({choice.offer, Activity::run, chosen.threads}, context, run,
                              chosen.runs > 0 ? Warmth::warm : Warmth::cold);
        }
        ++chosen.runs;
        chosen.longest_run = std::max(chosen.longest_run, run);
        spent += chosen.time(values) + surroundings(chosen, values);
        oracle += least;
        return choice.offer;
    }

    /// How often each variant ran in that many calls.
    std::vector<int> calls(int count, const std::function<Values()>& next) {
        std::vector<int> runs(variants.size());
        for (int index = 0; index < count; ++index) {
            ++runs[call(next())];
        }
        return runs;
    }

    void train(std::size_t index, const Values& values) {
        for (int run = 0; run < 5; ++run) {
            predictor.add({index, Activity::run, variants[index].threads}, context_of(values),
                          variants[index].time(values) * noise(), Warmth::warm);
        }
        ++variants[index].runs;
    }

    void train_all(const Values& values) {
        for (std::size_t index = 0; index < variants.size(); ++index) {
            train(index, values);
        }
    }

    Estimate predict(std::size_t index, const Values& values, int threads = 0) {
        return predictor.predict({index, Activity::run, threads > 0 ? threads : variants[index].threads},
                                 context_of(values));
    }

    double log_uniform(double low, double high) {
        return std::round(low * std::pow(high / low, std::uniform_real_distribution<>()(random)));
    }

    Seconds surroundings(const Variant& variant, const Values& values) const {
        const bool on_device = variant.space != host_space;
        return (on_device ? task : 0) +
               (on_device != starts_on_device ? latency + 8 * values[0] / link_bytes_per_second : 0);
    }

    std::vector<Variant> variants;
    bool learns = true;
    bool starts_on_device = false;  ///< in a container that a kernel has just written
    double scatter = 0.05;          ///< and with any, one run in fifty is a spike
    std::mt19937 random{1};
    Seconds spent = 0;
    Seconds oracle = 0;

private:
    tutti_interface table() const {
        tutti_interface interface{};
        interface.context = items_.data();
        interface.context_count = items_.size();
        return interface;
    }

    Context context_of(const Values& values) const {
        return {values, predictor.layout.key_of(values), {flops_per_element_ * values[0], 8 * values[0]}};
    }

    Residency& made_on_device(const Values& values) {
        const Cargo made = {&containers_[values], static_cast<std::size_t>(8 * values[0]), false, true};
        book_call({.space = device, .run = {}}, {}, {&made, 1}, links_);
        return *made.residency;
    }

    double noise() {
        const double spike = scatter > 0 && random() % 50 == 0 ? 5 : 1;
        return spike * (1 + scatter * std::exponential_distribution<>()(random));
    }

    std::vector<tutti_context_item> items_;
    double flops_per_element_;
    std::map<Values, Residency> containers_;
    ModelSet copies_;
    ModelSet round_trips_;
    std::vector<Link> links_ = {
        Link(copies_, round_trips_, "host", {}),
        Link(copies_, round_trips_, "device", {latency, link_bytes_per_second, link_bytes_per_second, task})};
    Exploration exploration_;

public:
    std::deque<ModelSet> models;
    Predictor predictor;
};

inline std::function<Seconds(const Values&)> linear(Seconds fixed, Seconds each) {
    return [=](const Values& values) { return fixed + each * values[0]; };
}

/// Like a sort's: one core wins at first, then sixteen, then a device in spite of its copies.
inline std::vector<Variant> three_targets() {
    return {{linear(3e-8, 2e-8)}, {linear(8e-6, 2e-9), host_space, 16}, {linear(6e-5, 5e-11), device}};
}

}  // namespace simulation
