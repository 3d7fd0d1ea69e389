#include "probe/cpu/team.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

#include "affinity.hpp"

namespace tutti::runtime::cpu {
namespace {

using testing::Each;
using testing::ElementsAre;

TEST(Team, PinsEachMemberToItsOwnPlaceInTheMask) {
    const Places allowed = allowed_places();
    const Processors processors;
    EXPECT_THAT(processors.threads(), testing::UnorderedElementsAreArray(allowed));
    {
        Team team(processors, processors.threads());
        team.run([&](std::size_t member) {
            EXPECT_THAT(allowed_places(), ElementsAre(processors.threads()[member]));
        });
    }
    EXPECT_EQ(allowed_places(), allowed);
}

TEST(Team, StaysInANarrowedMask) {
    const Places last = {allowed_places().back()};
    const NarrowedMask mask(last);
    const Processors processors;
    EXPECT_EQ(processors.threads(), last);
    EXPECT_EQ(processors.cores(), 1);
    Team team(processors, processors.near_the_first());
    team.run([&](std::size_t /*member*/) { EXPECT_EQ(allowed_places(), last); });
}

TEST(Team, PassesOnAMembersFaultAndWorksAgain) {
    const Processors processors;
    Team team(processors, Places(3, processors.threads()[0]));
    const auto fail_in_last = [](std::size_t member) {
        if (member == 2) {
            throw std::runtime_error("wrong");
        }
    };
    EXPECT_THROW(team.time_step(fail_in_last, {0, 1}), std::runtime_error);

    // A sample of no length has one step, and one more sample warms up.
    std::vector<int> steps(team.size());
    team.time_step([&](std::size_t member) { ++steps[member]; }, {0, 4});
    EXPECT_THAT(steps, Each(5));
}

TEST(Processors, TakesOneThreadOfEachCoreFirst) {
    setenv("HWLOC_SYNTHETIC", "pack:2 [numa] l3:1(size=8388608) l1d:2(size=32768) core:1 pu:2", 1);
    const Processors processors;
    unsetenv("HWLOC_SYNTHETIC");
    EXPECT_THAT(processors.threads(), ElementsAre(0, 2, 4, 6, 1, 3, 5, 7));
    EXPECT_EQ(processors.cores(), 4);
    EXPECT_THAT(processors.near_the_first(), ElementsAre(0, 2));
    EXPECT_THAT(processors.caches(),
                ElementsAre(testing::FieldsAre(1, 32768, 1), testing::FieldsAre(3, 8388608, 2)));
    EXPECT_EQ(processors.cached_bytes({0, 1, 2}), 8388608 + 2 * 32768);
}

}  // namespace
}  // namespace tutti::runtime::cpu
