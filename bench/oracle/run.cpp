#include "run.hpp"

#include <cstdlib>

#include "../common/timing.hpp"

namespace {

std::optional<std::string> placing_variant() {
    const std::vector<std::string> all = tutti::variants("place");
    const auto found = std::ranges::find_if_not(all, runs_on_host);
    return found != all.end() ? std::optional(*found) : std::nullopt;
}

void move_to_device(HeldProblem& problem) {
    static const std::string variant = placing_variant().value_or("");
    const tutti::OnlyVariant only(variant);
    const auto move = [](auto& array) {
        if (!array.empty()) {
            place(array.size() * sizeof *array.place().data, array);
        }
    };
    problem.for_each_input(move);
    problem.for_each_output(move);
    tutti::wait();
}

constexpr std::size_t elements_sampled = 4096;

}  // namespace

const char* name_of(Start start) {
    return start == Start::host ? "host" : "device";
}

std::vector<Start> possible_starts() {
    return placing_variant() ? std::vector{Start::host, Start::device} : std::vector{Start::host};
}

std::string short_name(const std::string& variant) {
    return variant.substr(variant.find('_') + 1);
}

bool runs_on_host(const std::string& variant) {
    return !short_name(variant).starts_with("cu") && short_name(variant) != "opencl";
}

std::string chosen_variant(Kernel kernel) {
    auto calls = tutti::stats().calls;
    std::erase_if(calls, [&](const auto& entry) { return !entry.first.starts_with(name_of(kernel)); });
    return std::ranges::max_element(calls, {}, [](const auto& entry) { return entry.second; })->first;
}

void restart(const std::string& home, bool learns) {
    tutti::shutdown();
    setenv("TUTTI_HOME", home.c_str(), 1);
    setenv("TUTTI_LEARN", learns ? "on" : "off", 1);
    tutti::start();
}

Run::Run(const PlainProblem& problem, Start start) : plain_(problem) {
    if (start == Start::device) {
        held_ = in_containers(problem);
    }
}

double Run::seconds(const std::string& contender, int calls) {
    std::optional<tutti::OnlyVariant> only;
    if (contender != unforced) {
        only.emplace(contender);
    }
    if (!held_) {
        return seconds_of([&] {
                   for (int call = 0; call < calls; ++call) {
                       plain_.call();
                   }
               }) /
               calls;
    }
    double total = 0;
    for (int call = 0; call < calls; ++call) {
        move_to_device(*held_);
        total += seconds_of([&] {
            held_->call();
            tutti::wait();
        });
    }
    return total / calls;
}

std::vector<double> Run::sample_of_result() {
    std::vector<double> sample;
    plain_.for_each_output([&](auto array) {
        for (std::size_t index = 0; index < array.size(); index += array.size() / elements_sampled + 1) {
            sample.push_back(array[index]);
        }
    });
    return sample;
}

void Run::spoil_result() {
    plain_.for_each_output([&](auto array) {
        for (std::size_t index = 0; index < array.size(); index += array.size() / elements_sampled + 1) {
            array[index] = 12345678;
        }
    });
}
