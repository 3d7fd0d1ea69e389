#include "caller.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <map>
#include <numeric>

#include "components.hpp"
#include "variants/work.hpp"

namespace {

constexpr int plot_size = 1024;
constexpr int grid_edge = 32;

Values counting(int count) {
    Values values(static_cast<std::size_t>(count));
    std::iota(values.begin(), values.end(), 1U);
    return values;
}

template <class Range>
void check(const Range& actual, const unsigned* expected) {
    const auto [got, wanted] = std::mismatch(actual.begin(), actual.end(), expected);
    if (got != actual.end()) {
        throw std::runtime_error("element " + std::to_string(wanted - expected) + " is " +
                                 std::to_string(*got) + ", not " + std::to_string(*wanted));
    }
}

void check_part(const Tracked& tracked, int first, int count) {
    check(tracked.actual.slice(first, count).read(), tracked.expected.data() + first);
}

template <class Action>
bool is_refused(const Action& action) {
    try {
        action();
    } catch (const tutti::Error& error) {
        if (std::string_view(error.what()).find(work::refusal) == std::string_view::npos) {
            throw;
        }
        return true;
    }
    return false;
}

const std::vector<std::string>& variants_of(const std::string& interface) {
    static const auto all = [] {
        std::map<std::string, std::vector<std::string>> found;
        for (const char* name : {"scale_add", "smooth", "total", "stamp", "smooth_add"}) {
            found[name] = tutti::variants(name);
        }
        return found;
    }();
    return all.at(interface);
}

}  // namespace

const std::array<Caller::Activity, 12> Caller::activities = {{
    {"pointers", &Caller::on_pointers},
    {"own containers", &Caller::on_own_containers},
    {"slices", &Caller::on_slices},
    {"a shared table", &Caller::on_shared_table},
    {"parts of a shared container", &Caller::on_shared_plots},
    {"tiles", &Caller::on_tiles},
    {"short-lived containers", &Caller::on_fleeting_containers},
    {"a region", &Caller::in_a_region},
    {"host access", &Caller::host_access},
    {"variants that throw", &Caller::refused_calls},
    {"a short-lived thread", &Caller::on_another_thread},
    {"waiting", &Caller::wait_for_all},
}};

Commons::Commons(int threads, int longest) : table(counting(longest)), plots(counting(threads * plot_size)) {}

Caller::Caller(Commons& commons, int index, unsigned seed)
    : commons_(commons),
      index_(index),
      longest_(static_cast<int>(commons.table.expected.size())),
      random_(seed * 1000 + static_cast<unsigned>(index)),
      own_{Tracked(any_values(longest_)), Tracked(any_values(longest_))},
      grid_(grid_edge, grid_edge, 1U),
      grid_values_(static_cast<std::size_t>(grid_edge) * grid_edge, 1U) {}

void Caller::step() {
    perform(activities.at(pick(activities.size())));
}

void Caller::warm_up() {
    for (const Activity& activity : activities) {
        perform(activity);
    }
    for (const std::string& variant : variants_of("scale_add")) {
        const tutti::OnlyVariant only(variant);
        scale_add(longest_, 1, own_[0].actual, own_[1].actual);
        work::scale_add(0, longest_, 1, own_[0].expected.data(), own_[1].expected.data());
        ++calls_;
    }
}

void Caller::check_all() {
    check_part(own_[0], 0, longest_);
    check_part(own_[1], 0, longest_);
    check_part(commons_.plots, index_ * plot_size, plot_size);
    check(Values(grid_.cbegin(), grid_.cend()), grid_values_.data());
}

void Caller::perform(const Activity& activity) {
    try {
        (this->*activity.run)();
    } catch (const std::exception& fault) {
        throw std::runtime_error(std::string(activity.name) + ": " + fault.what());
    }
}

void Caller::on_pointers() {
    const int n = any_size(longest_);
    const Values x = any_values(n);
    Values y = any_values(n + 1);
    Values expected = y;
    any_call(n, x, y, x.data(), expected.data());
    check(y, expected.data());
    check_total(n, y, expected.data());
}

void Caller::on_own_containers() {
    const int n = pick(4) == 0 ? longest_ : any_size(longest_);
    for (int round = pick(6); round >= 0; --round) {
        any_call(n, own_[0].actual, own_[1].actual, own_[0].expected.data(), own_[1].expected.data());
        std::swap(own_[0], own_[1]);
    }
}

void Caller::on_slices() {
    const int n = any_size(longest_);
    const int from = pick(longest_ - n + 1);
    const int to = pick(longest_ - n + 1);
    any_call(n, own_[0].actual.slice(from, n), own_[1].actual.slice(to, n), &own_[0].expected[from],
             &own_[1].expected[to]);
}

void Caller::on_shared_table() {
    const int n = any_size(longest_);
    const int from = pick(2) * pick(longest_ - n + 1);
    const Tracked& table = commons_.table;
    any_call(n, table.actual.slice(from, n), own_[0].actual, &table.expected[from], own_[0].expected.data());
    check_part(table, from, any_size(n));
}

void Caller::on_shared_plots() {
    const int n = any_size(std::min(plot_size, longest_));
    const int to = index_ * plot_size + pick(plot_size - n + 1);
    Tracked& plots = commons_.plots;
    any_call(n, own_[1].actual, plots.actual.slice(to, n), own_[1].expected.data(), &plots.expected[to]);
    if (pick(3) == 0) {
        check_part(plots, index_ * plot_size, plot_size);
    }
}

void Caller::on_tiles() {
    const int rows = 1 << pick(6);
    const int cols = any_size(grid_edge);
    const int top = pick(grid_edge - rows + 1);
    const int left = pick(grid_edge - cols + 1);
    in_any_way("stamp", [&] { stamp(rows, cols, grid_edge, grid_.tile(top, left, rows, cols)); });
    work::stamp(0, rows, cols, grid_edge, &grid_values_[top * grid_edge + left]);
    if (pick(3) == 0) {
        check(Values(grid_.cbegin(), grid_.cend()), grid_values_.data());
    }
}

/// They die with their calls pending.
void Caller::on_fleeting_containers() {
    const int n = any_size(longest_);
    const Tracked x(any_values(n));
    Tracked y(any_values(n));
    any_call(n, x.actual, y.actual, x.expected.data(), y.expected.data());
    any_call(n, y.actual, own_[0].actual, y.expected.data(), own_[0].expected.data());
}

void Caller::in_a_region() {
    const int n = any_size(longest_);
    std::array arrays = {any_values(n), any_values(n)};
    std::array expected = arrays;
    {
        const tutti::Region region(arrays[0], arrays[1]);
        for (int round = pick(5); round >= 0; --round) {
            const int to = round % 2;
            any_call(n, arrays.at(1 - to).data(), arrays.at(to).data(), expected.at(1 - to).data(),
                     expected.at(to).data());
            if (pick(3) == 0) {
                const int at = pick(n);
                tutti::modify(&arrays.at(to)[at], 1);
                arrays.at(to)[at] *= 7;
                expected.at(to)[at] *= 7;
            }
        }
    }
    check(arrays[0], expected[0].data());
    check(arrays[1], expected[1].data());
}

void Caller::host_access() {
    Tracked& own = own_.at(pick(2));
    const int n = any_size(longest_);
    const int first = pick(longest_ - n + 1);
    check_total(n, own.actual.slice(first, n), &own.expected[first]);
    check_part(own, first, n);
    own.actual[first] = own.expected[first] = static_cast<unsigned>(random_());
}

void Caller::refused_calls() {
    const int n = any_size(longest_);
    Values plain = any_values(n);
    const auto refuse = [&](const tutti::Operand<unsigned>& y) {
        in_any_way("smooth_add", [&] { smooth_add(n, -1, own_[0].actual, y); });
    };
    Tracked spoilt(plain);
    if (!is_refused([&] { refuse(plain); }) || !is_refused([&] {
            refuse(spoilt.actual);
            check_part(spoilt, 0, n);
        })) {
        throw std::runtime_error("a failure was not thrown");
    }
    // The container works again.
    std::ranges::copy(spoilt.expected, spoilt.actual.begin());
    check_total(n, spoilt.actual, spoilt.expected.data());
}

/// Its calls may outlive it.
void Caller::on_another_thread() {
    std::async(std::launch::async, [&] { pick(2) == 0 ? on_pointers() : on_slices(); }).get();
}

/// A wait also tells of other threads' failures.
void Caller::wait_for_all() {
    if (pick(4) == 0) {
        is_refused(tutti::wait);
    }
}

void Caller::any_call(int n, const tutti::Operand<const unsigned>& x, const tutti::Operand<unsigned>& y,
                      const unsigned* x_values, unsigned* y_values) {
    const auto factor = static_cast<unsigned>(1 + pick(100));
    if (const int component = pick(4); component == 0) {
        in_any_way("smooth", [&] { smooth(n, x, y); });
        work::smooth(0, n, n, x_values, y_values);
    } else if (component == 1) {
        in_any_way("smooth_add", [&] { smooth_add(n, factor, x, y); });
        Values smoothed(static_cast<std::size_t>(n));
        work::smooth(0, n, n, x_values, smoothed.data());
        work::scale_add(0, n, factor, smoothed.data(), y_values);
    } else {
        in_any_way("scale_add", [&] { scale_add(n, factor, x, y); });
        work::scale_add(0, n, factor, x_values, y_values);
    }
}

void Caller::check_total(int n, const tutti::Operand<const unsigned>& x, const unsigned* values) {
    tutti::Scalar<unsigned> sum(5);
    in_any_way("total", [&] { total(n, x, sum); });
    const unsigned expected = std::accumulate(values, values + n, 5U);
    check(std::array{sum.get()}, &expected);
}

template <class Call>
void Caller::in_any_way(const std::string& interface, const Call& call) {
    const std::vector<std::string>& variants = variants_of(interface);
    const auto any_variant = [&] { return variants[pick(static_cast<int>(variants.size()))]; };
    ++calls_;
    const int way = pick(6);
    if (way == 0 && interface != "stamp" && interface != "smooth_add") {
        tutti::Split split;
        for (int parts = 2 + pick(2); parts > 0; --parts) {
            split.parts.emplace_back(any_variant(), 1 + pick(9));
        }
        const tutti::OnlySplit only(split);
        call();
    } else if (way < 3) {
        const tutti::OnlyVariant only(any_variant());
        call();
    } else {
        call();
    }
}

int Caller::pick(int count) {
    return static_cast<int>(random_() % static_cast<unsigned>(count));
}

int Caller::any_size(int most) {
    return static_cast<int>(std::lround(std::pow(most, pick(1'000'001) / 1e6)));
}

Values Caller::any_values(int count) {
    Values values(static_cast<std::size_t>(count));
    std::ranges::generate(values, [value = static_cast<unsigned>(random_())]() mutable {
        return value = value * 1'664'525 + 1'013'904'223;
    });
    return values;
}
