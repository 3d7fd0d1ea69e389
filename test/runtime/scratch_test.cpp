// The memory that variants borrow for a call, or keep with a prepared state.
#include <omp.h>

#include <set>

#include "emulation.hpp"
#include "kit.hpp"

using testing::Each;
using testing::HasSubstr;

using Scratch = TargetTest;
using HostScratch = HostTest;
ON_EVERY_TARGET(Scratch);

TEST_P(Scratch, HoldsWhatOneStepLeavesForTheNext) {
    Kit& kit = Kit::make("exchange", {parameter("x", TUTTI_READWRITE), parameter("y", TUTTI_READWRITE)})
                   .add_native("exchange_through_scratch", target(),
                               [](Arguments given) {
                                   const auto bytes = static_cast<std::size_t>(given[0].cols) * sizeof(int);
                                   void* first = tutti_scratch(bytes);
                                   void* second = tutti_scratch(bytes);
                                   copy_on(target(), first, given[0].data, bytes);
                                   copy_on(target(), second, given[1].data, bytes);
                                   copy_on(target(), given[0].data, second, bytes);
                                   copy_on(target(), given[1].data, first, bytes);
                               })
                   .done();
    std::vector<tutti::Vector<int>> vectors;
    vectors.reserve(40);
    for (int index = 0; index < 40; ++index) {
        vectors.emplace_back(1 + index / 2 * 997, index);
    }
    for (std::size_t index = 0; index < vectors.size(); index += 2) {
        const auto size = static_cast<std::int64_t>(vectors[index].size());
        kit.call({tutti::Operand<int>(vectors[index]).vector(size),
                  tutti::Operand<int>(vectors[index + 1]).vector(size)});
    }
    for (std::size_t index = 0; index < vectors.size(); ++index) {
        EXPECT_THAT(values_of(vectors[index]), Each(index ^ 1U));
    }
}

TEST_P(Scratch, IsUsedAgainByLaterCalls) {
    static std::set<void*> seen;
    seen.clear();
    Kit& kit =
        Kit::make("borrow", {})
            .add_native("borrow_two", target(),
                        [](Arguments) { seen.insert({tutti::scratch<double>(100'000), tutti_scratch(0)}); })
            .done();
    // These would take the place of a buffer that had been freed.
    std::vector<std::vector<double>> others;
    for (int call = 0; call < 20; ++call) {
        kit.call({});
        others.emplace_back(100'000);
    }
    EXPECT_EQ(seen.size(), 2);
    EXPECT_FALSE(seen.contains(nullptr));
}

TEST_P(Scratch, ThatCannotBeHadFailsTheCall) {
    Kit& in_cxx =
        Kit::make("greedy", {})
            .add_native("greedy_cxx", target(), [](Arguments) { tutti::scratch<double>(SIZE_MAX / 4); })
            .done();
    EXPECT_THAT(error_from([&] { in_cxx.call({}); }), HasSubstr("has no room for them"));
    Kit& in_c =
        Kit::make("careful", {})
            .add_native("careful_c", target(), [](Arguments) { EXPECT_EQ(tutti_scratch(SIZE_MAX), nullptr); })
            .done();
    EXPECT_THAT(error_from([&] { in_c.call({}); }),
                HasSubstr("'careful_c' failed: it asks for 18446744073709551615"));
}

TEST_P(Scratch, KeptMemoryHoldsALayoutUntilItsOperandChanges) {
    static int conversions = 0;
    conversions = 0;
    constexpr std::size_t bytes = 4 * sizeof(int);
    Kit& kit =
        Kit::make("recall", {parameter("a", TUTTI_READ), parameter("y", TUTTI_OVERWRITE)})
            .add_native("recall_layout", target(),
                        [](Arguments given) { copy_on(target(), given[1].data, tutti_prepared(), bytes); })
            .prepare(
                [](Arguments given) {
                    ++conversions;
                    copy_on(target(), tutti::keep_memory<int>(4), given[0].data, bytes);
                },
                {0})
            .done();
    tutti::Vector<int> a(4);
    tutti::Vector<int> y(4);
    for (int round = 1; round <= 3; ++round) {
        a.fill(round);
        for (int call = 0; call < 5; ++call) {
            kit.call({tutti::Operand<int>(a).vector(4), tutti::Operand<int>(y).vector(4)});
        }
        EXPECT_THAT(values_of(y), Each(round));
        EXPECT_EQ(conversions, round);
    }
}

TEST_F(HostScratch, OnlyPrepareKeepsMemory) {
    Kit& kit =
        Kit::make("hoard", {}).add("hoard_cpu", TUTTI_CPU, [](Arguments) { tutti_keep_memory(8); }).done();
    EXPECT_THAT(error_from([&] { kit.call({}); }), HasSubstr("only a `prepare` function may keep memory"));
}

TEST_F(HostScratch, EachThreadOfATeamAndANestedCallGetTheirOwn) {
    set_variable("STARPU_NCPU", "4");
    static std::array<void*, 5> seen;
    static Kit& inner = Kit::make("inner", {})
                            .add("inner_cpu", TUTTI_CPU, [](Arguments) { seen[4] = tutti_scratch(64); })
                            .done();
    Kit& outer = Kit::make("outer", {})
                     .add("outer_openmp", TUTTI_OPENMP,
                          [](Arguments) {
                              std::atomic<int> done = 0;
#pragma omp parallel
                              {
                                  seen.at(omp_get_thread_num()) = tutti_scratch(64);
                                  ++done;
                              }
                              EXPECT_EQ(done, 4);
                              inner.call({});
                          })
                     .done();
    outer.call({});
    EXPECT_EQ(std::set(seen.begin(), seen.end()).size(), 5);
}

TEST_F(HostScratch, ThreadsThatOpenMpStartsLaterBelongToTheVariantToo) {
    set_variable("STARPU_NCPU", "4");
    static std::atomic<int> served = 0;
    Kit& kit = Kit::make("regrow", {})
                   .add("regrow_openmp", TUTTI_OPENMP,
                        [](Arguments) {
                            for (const int threads : {2, 4}) {
#pragma omp parallel num_threads(threads)
                                served += tutti_scratch(8) != nullptr ? 1 : 0;
                            }
                        })
                   .done();
    served = 0;
    kit.call({});
#pragma omp parallel if (false)
    kit.call({});
    EXPECT_EQ(served, 12);
}

TEST_F(HostScratch, TheTeamOfANestedVariantHasThatVariantsState) {
    set_variable("STARPU_NCPU", "2");
    static std::atomic<int> sum = 0;
    const Body add_state = [](Arguments) {
#pragma omp parallel
        sum += tutti::prepared<int>();
    };
    static Kit& inner = Kit::make("inner", {})
                            .add("inner_openmp", TUTTI_OPENMP, add_state)
                            .prepare([](Arguments) { tutti::keep<int>(1); }, {})
                            .done();
    Kit& outer =
        Kit::make("outer", {})
            .add("outer_openmp", TUTTI_OPENMP, [=](Arguments given) { inner.call({}), add_state(given); })
            .prepare([](Arguments) { tutti::keep<int>(100); }, {})
            .done();
    sum = 0;
    outer.call({});
    EXPECT_EQ(sum, 202);
}
