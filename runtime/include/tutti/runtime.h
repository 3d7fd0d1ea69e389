/* Control of the runtime from C99 or C++11. It starts at the first call and stops at exit by itself. */
#ifndef TUTTI_RUNTIME_H
#define TUTTI_RUNTIME_H

#ifdef __cplusplus
extern "C" {
#endif

/* On a fault, each of these prints the message and exits with status 1. */
void tutti_start(void);
void tutti_wait(void);
void tutti_shutdown(void);

#ifdef __cplusplus
}

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tutti/error.hpp"

namespace tutti {

/// Starts the runtime now, which keeps its start-up out of the first call's time.
void start();

/// Waits for every call, and throws the first failure that nobody has been told of yet.
void wait();

/// Waits, brings every container home, stores the models and frees the devices. A later call starts anew.
/// It is collective in a program that has done anything collective.
void shutdown();

/// One part of a split call.
struct Part {
    Part(std::string by, double of_cost, int on = 0) : variant(std::move(by)), share(of_cost), device(on) {}

    std::string variant;
    double share;  ///< of the call's cost, relative to the other parts'
    int device;    ///< counts those that can run the variant
};

enum class Order { as_given, by_cost };

/// Parts follow each other along the items, or from the costliest item down.
struct Split {
    Split(std::vector<Part> all = {}, Order in = Order::as_given) : parts(std::move(all)), order(in) {}

    std::vector<Part> parts;
    Order order;
};

struct Stats {
    std::map<std::string, std::uint64_t> calls;  ///< finished calls by variant name; none is zero
    std::uint64_t inline_calls = 0;              ///< of those, the ones that needed no task
    std::uint64_t uploads = 0;                   ///< copies to a device
    std::uint64_t downloads = 0;                 ///< copies to the host
    std::uint64_t bytes_uploaded = 0;
    std::uint64_t bytes_downloaded = 0;
    std::uint64_t split_calls = 0;  ///< each of their parts counts among the calls
    Split latest_split;             ///< of those; its shares add up to one
    std::uint64_t bytes_sent = 0;   ///< to other ranks
    std::uint64_t bytes_received = 0;
};

/// Counts since the program began, or since reset_stats(). Call wait() first to include pending calls.
Stats stats();
void reset_stats();

/// The variants of an interface that can run on this machine, in the order of their descriptors.
std::vector<std::string> variants(const std::string& interface);

/// While it lives, this thread's calls use the named variant, in the interfaces that have it. Of several
/// that live, the latest wins. They may end in any order, and on any thread.
///
///     { tutti::OnlyVariant only("gemm_cublas"); gemm(m, n, k, a, b, c); }
class OnlyVariant {
public:
    explicit OnlyVariant(std::string variant);
    ~OnlyVariant();
    OnlyVariant(const OnlyVariant&) = delete;
    OnlyVariant& operator=(const OnlyVariant&) = delete;

    const std::string& variant() const { return variant_; }

private:
    std::string variant_;
};

/// While it lives, this thread's calls are split so, in the interfaces that have these variants.
///
///     const std::vector<tutti::Part> parts = {{"gemm_openmp", 1}, {"gemm_cublas", 3}};
///     { tutti::OnlySplit only(parts); gemm(m, n, k, a, b, c); }
class OnlySplit {
public:
    explicit OnlySplit(Split split);
    ~OnlySplit();
    OnlySplit(const OnlySplit&) = delete;
    OnlySplit& operator=(const OnlySplit&) = delete;

    const Split& split() const { return split_; }

private:
    Split split_;
};

}  // namespace tutti
#endif

#endif
