// Reaching the device: starting it, and copying to, from and within it.
#include <fmt/core.h>

#include <array>
#include <cstring>
#include <stdexcept>

#include "probe/device/checking.hpp"
#include "probe/device/fit.hpp"
#include "probe/device/groups/groups.hpp"
#include "support/quantities.hpp"

namespace tutti::runtime::devices {
namespace {

/// Large enough for the latency not to count. Both depths take their rates from it, so that they agree.
constexpr std::size_t rated_bytes = std::size_t{64} << 20U;

enum class Way { up, down, within };

struct Route {
    const char* label;
    Way way;
    bool is_pinned;
    const char* rate;  ///< or null
};

constexpr std::array<Route, 5> routes = {{{"upload", Way::up, false, "upload_gb_s"},
                                          {"pinned upload", Way::up, true, "pinned_upload_gb_s"},
                                          {"download", Way::down, false, "download_gb_s"},
                                          {"pinned download", Way::down, true, "pinned_download_gb_s"},
                                          {"within", Way::within, false, nullptr}}};

/// Holds the same words in pageable, pinned and device memory. A copy's target is cleared, and checked
/// afterwards.
class Copier {
public:
    Copier(Session& session, std::size_t most_bytes)
        : session_(session),
          device_(session.device()),
          pageable_(most_bytes / sizeof(Word)),
          pinned_(device_.pinned(most_bytes)),
          target_(device_.buffer(most_bytes)) {
        for (std::size_t at = 0; at < pageable_.size(); ++at) {
            pageable_[at] = scrambled(at);
        }
        std::memcpy(pinned_.get(), pageable_.data(), most_bytes);
        source_ = session.uploaded(pageable_);
    }

    /// Seconds for a copy that is waited for.
    Figure time(const Route& route, std::size_t bytes) {
        Word* const host = route.is_pinned ? static_cast<Word*>(pinned_.get()) : pageable_.data();
        return route.way == Way::down ? time_to_host(route, host, bytes) : time_to_device(route, host, bytes);
    }

private:
    Figure time_to_host(const Route& route, Word* host, std::size_t bytes) {
        std::memset(host, 0, bytes);
        const Figure seconds = session_.time_each([&] { device_.download(host, source_, 0, bytes); });
        for (std::size_t at = 0; at < bytes / sizeof(Word); ++at) {
            if (host[at] != scrambled(at)) {
                throw std::runtime_error(
                    fmt::format("the {} gave a wrong result at word {}", route.label, at));
            }
        }
        return seconds;
    }

    Figure time_to_device(const Route& route, const Word* host, std::size_t bytes) {
        device_.clear(target_, bytes);
        const Figure seconds = session_.time_each([&] {
            if (route.way == Way::up) {
                device_.upload(target_, host, bytes);
            } else {
                device_.copy(target_, source_, bytes);
                device_.finish();
            }
        });
        expect_values<Word>(device_, fmt::format("the copy '{}'", route.label), target_, bytes / sizeof(Word),
                            scrambled);
        return seconds;
    }

    Session& session_;
    Accelerator& device_;
    std::vector<Word> pageable_;
    std::shared_ptr<void> pinned_;
    Memory target_;
    Memory source_;
};

std::string words_for_fit(const Route& route, const std::vector<TimedCopy>& copies) {
    const std::optional<Link> link = fit_link(copies);
    return link ? fmt::format("{} {:.1f} µs, {:.1f} GB/s", route.label, link->latency / microsecond,
                              link->bytes_per_second / 1e9)
                : fmt::format("{} does not fit", route.label);
}

}  // namespace

void measure_startup(Session& session, Findings& findings) {
    Table& table = findings.table;
    table.unit = "ms";
    table.columns = {"until a kernel has run"};
    const double first_ms = session.first_start() / millisecond;
    table.rows.push_back({"first opening", {Figure{first_ms, 0}}});
    table.note = "The first happens once. It also loads the driver, which may have to compile the kernels.";
    findings.rates["startup_ms"] = first_ms;
    if (!session.is_quick()) {
        std::vector<double> samples(5);
        std::ranges::generate(samples, [&] { return session.start_again() / millisecond; });
        table.rows.push_back({"opening again", {figure_of(std::move(samples))}});
    }
}

void measure_copy_latency(Session& session, Findings& findings) {
    Table& table = findings.table;
    table.unit = "µs";
    table.columns = {bytes_text(sizeof(Word))};
    Copier copier(session, sizeof(Word));
    for (const Route& route : std::span(routes).first(session.is_quick() ? 1 : routes.size())) {
        const Figure latency_us = scaled(copier.time(route, sizeof(Word)), 1 / microsecond);
        table.rows.push_back({route.label, {latency_us}});
        // The rate is the first route's, a pageable upload.
        findings.rates.try_emplace("copy_latency_us", latency_us.median);
    }
}

void measure_copy_bandwidth(Session& session, Findings& findings) {
    Table& table = findings.table;
    table.unit = "GB/s";
    const std::size_t most_bytes =
        session.affordable_bytes(session.is_quick() ? rated_bytes : 4 * rated_bytes);
    const std::size_t bytes_of_rates = std::min(rated_bytes, most_bytes);
    std::vector<std::size_t> sizes = {bytes_of_rates};
    if (!session.is_quick()) {
        while (sizes.front() >= 1024) {
            sizes.insert(sizes.begin(), sizes.front() / 4);
        }
        if (most_bytes > bytes_of_rates) {
            sizes.push_back(most_bytes);
        }
    }
    for (const std::size_t bytes : sizes) {
        table.rows.push_back({bytes_text(bytes), {}});
    }

    Copier copier(session, most_bytes);
    for (const Route& route : routes) {
        if (session.is_quick() && route.rate == nullptr) {
            continue;
        }
        table.columns.emplace_back(route.label);
        std::vector<TimedCopy> copies;
        for (std::size_t row = 0; row < sizes.size(); ++row) {
            const Figure seconds = copier.time(route, sizes[row]);
            copies.push_back({static_cast<double>(sizes[row]), seconds.median});
            const Figure rate = giga_rate(copies.back().bytes, seconds);
            table.rows[row].figures.emplace_back(rate);
            if (sizes[row] == bytes_of_rates && route.rate != nullptr) {
                findings.rates[route.rate] = rate.median;
            }
        }
        if (!session.is_quick()) {
            table.note += table.note.empty() ? "Fitted as latency + bytes / bandwidth: " : "; ";
            table.note += words_for_fit(route, copies) + (&route == &routes.back() ? "." : "");
        }
    }
}

}  // namespace tutti::runtime::devices
