#include "strategy/strategy.hpp"

#include <algorithm>
#include <array>

#include "strategy/automatic.hpp"
#include "strategy/published.hpp"

namespace tutti::runtime {
namespace {

template <class One>
std::unique_ptr<Strategy> make() {
    return std::make_unique<One>();
}

struct Named {
    std::string_view name;
    std::unique_ptr<Strategy> (*make)();
};

constexpr std::array strategies = {Named{"auto", make<Automatic>}, Named{"fcfs", make<Fcfs>},
                                   Named{"heft", make<Heft>},      Named{"pats", make<Pats>},
                                   Named{"padas", make<Padas>},    Named{"pams", make<Pams>}};
static_assert(std::ranges::equal(strategies, strategy_names, {}, &Named::name));

}  // namespace

std::unique_ptr<Strategy> make_strategy(std::string_view name) {
    const auto found = std::ranges::find(strategies, name, &Named::name);
    return found != strategies.end() ? found->make() : nullptr;
}

}  // namespace tutti::runtime
