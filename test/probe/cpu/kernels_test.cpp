#include <gmock/gmock.h>

#include <array>
#include <numeric>

#include "probe/cpu/streams.hpp"

namespace tutti::runtime::cpu {
namespace {

constexpr std::size_t count = 3 * doubles_in_a_turn;

/// Counts up from `first`, and goes on past `count` to show a kernel that overruns.
struct alignas(64) Numbers : std::array<double, count + doubles_in_a_turn> {
    explicit Numbers(double first) : array() { std::iota(begin(), end(), first); }
};

std::vector<const InstructionSet*> sets_to_test() {
    std::vector<const InstructionSet*> sets = instruction_sets();
    if (sets.back() != &portable_set) {
        sets.push_back(&portable_set);
    }
    return sets;
}

class Kernels : public testing::TestWithParam<const InstructionSet*> {};

INSTANTIATE_TEST_SUITE_P(Sets, Kernels, testing::ValuesIn(sets_to_test()), [](const auto& instance) {
    std::string name = instance.param->name;
    std::erase_if(name, [](char letter) { return std::isalnum(letter) == 0; });
    return name;
});

template <class Real>
void expect_right_chains(typename Arithmetic<Real>::Kernel kernel, std::size_t values) {
    std::vector<Real> from(values);
    std::iota(from.begin(), from.end(), Real{1});
    const auto expect = [&](Operation operation, Real factor, Real addend) {
        std::vector<Real> to(values + 1);
        std::vector<Real> expected(values + 1);
        kernel(operation, 2, 5, from.data(), to.data());
        for (std::size_t index = 0; index < values; ++index) {
            expected[index] = from[index] * factor + addend;
        }
        EXPECT_EQ(to, expected) << "operation " << static_cast<int>(operation);
    };
    expect(Operation::add, 1, 10);
    expect(Operation::multiply, 32, 0);
    expect(Operation::multiply_add, 243, 0);
    expect(Operation::divide, Real{1} / 32, 0);
}

template <class Real>
void expect_right_arithmetic(const Arithmetic<Real>& unit) {
    expect_right_chains<Real>(unit.one_chain, unit.lanes);
    expect_right_chains<Real>(unit.all_chains, unit.chains * unit.lanes);
}

TEST_P(Kernels, AdvanceEveryLaneOfEveryChain) {
    expect_right_arithmetic(GetParam()->floats);
    expect_right_arithmetic(GetParam()->doubles);
}

TEST_P(Kernels, ReadEveryElementInEveryPass) {
    const Numbers from(1);
    EXPECT_EQ(GetParam()->read(from.data(), count, 3), 3 * std::accumulate(&from[0], &from[count], 0.0));
    const std::array<std::size_t, 2> starts = {96, 8};
    EXPECT_EQ(GetParam()->read_runs(from.data(), starts.data(), starts.size(), 24),
              std::accumulate(&from[96], &from[120], 0.0) + std::accumulate(&from[8], &from[32], 0.0));
}

TEST_P(Kernels, WriteEveryElementAndNoMore) {
    Numbers expected(0);
    std::fill_n(expected.begin(), count, -7);
    for (const WriteKernel write : {GetParam()->write, GetParam()->streaming_write}) {
        if (Numbers to(0); write != nullptr) {
            write(to.data(), -7, count, 2);
            EXPECT_EQ(to, expected);
        }
    }
}

TEST_P(Kernels, ComputeTheTriad) {
    const Numbers b(10);
    const Numbers c(1000);
    Numbers expected(0);
    for (std::size_t index = 0; index < count; ++index) {
        expected[index] = b[index] * 3 + c[index];
    }
    for (const TriadKernel triad : {GetParam()->triad, GetParam()->streaming_triad}) {
        if (Numbers a(0); triad != nullptr) {
            triad(a.data(), b.data(), c.data(), 3, count, 2);
            EXPECT_EQ(a, expected);
        }
    }
}

class StreamsTest : public testing::Test {
protected:
    Streams streams_of(const InstructionSet& set) { return {team_, memory_.regions(), set, {0, 1}}; }

private:
    Processors processors_;
    Team team_{processors_, processors_.first(1)};
    Memory memory_ = Memory::in_common(team_, 8 * mebibyte, 60);
};

TEST_F(StreamsTest, AcceptRightKernelsInAnyOrder) {
    Streams streams = streams_of(portable_set);
    EXPECT_TRUE(streams.triad(Stores::ordinary));
    EXPECT_NO_THROW(streams.read());
    EXPECT_TRUE(streams.write(Stores::ordinary));
    EXPECT_TRUE(streams.triad(Stores::ordinary));
    EXPECT_NO_THROW(streams.read_runs(256));
    EXPECT_FALSE(streams.write(Stores::streaming));
    EXPECT_FALSE(streams.triad(Stores::streaming));
}

TEST_F(StreamsTest, RefuseKernelsThatSkipWork) {
    InstructionSet lazy = scalar_set;
    lazy.read = [](const double* from, std::size_t length, std::size_t passes) {
        return scalar_set.read(from, length / 2, passes);
    };
    lazy.read_runs = [](const double* from, const std::size_t* starts, std::size_t runs, std::size_t length) {
        return scalar_set.read_runs(from, starts, runs - 1, length);
    };
    lazy.write = [](double* to, double value, std::size_t length, std::size_t passes) {
        scalar_set.write(to, value, length - doubles_in_a_turn, passes);
    };
    lazy.streaming_triad = [](double*, const double*, const double*, double, std::size_t, std::size_t) {};
    Streams streams = streams_of(lazy);
    EXPECT_THROW(streams.read(), std::runtime_error);
    EXPECT_THROW(streams.read_runs(64), std::runtime_error);
    EXPECT_THROW(streams.write(Stores::ordinary), std::runtime_error);
    EXPECT_TRUE(streams.triad(Stores::ordinary));
    EXPECT_THROW(streams.triad(Stores::streaming), std::runtime_error);
}

}  // namespace
}  // namespace tutti::runtime::cpu
