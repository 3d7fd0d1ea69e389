// How many processors a process may keep busy, on machines that are made up here.
#include "machine/processors.hpp"

#include <gtest/gtest.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "scratch_folder.hpp"

namespace {

struct MadeUpMachine {
    std::size_t possible = 64;
    std::size_t first_allowed = 0;
    std::size_t allowed = 8;
};

constinit MadeUpMachine machine;

class CountOfProcessors : public testing::Test {
protected:
    void TearDown() override { machine = {}; }

    void write(const std::string& path, const std::string& text) const {
        std::filesystem::create_directories((root_.path / path).parent_path());
        std::ofstream(root_.path / path) << text;
    }
    tutti::runtime::Processors processors(const std::optional<tutti::runtime::Rank>& rank = {}) const {
        return tutti::runtime::Processors(rank, root_.path);
    }

private:
    ScratchFolder root_;
};

}  // namespace

extern "C" int sched_getaffinity(pid_t /*process*/, std::size_t bytes, cpu_set_t* mask) noexcept {
    if (8 * bytes < machine.possible) {
        errno = EINVAL;
        return -1;
    }
    std::memset(mask, 0, bytes);
    for (std::size_t index = 0; index < machine.allowed; ++index) {
        CPU_SET_S(machine.first_allowed + index, bytes, mask);
    }
    return 0;
}

TEST_F(CountOfProcessors, IsTheMasksWithoutATighterQuota) {
    EXPECT_EQ(processors().count(), 8);
    write("proc/self/cgroup", "3:cpu,cpuacct:/\n0::/\n");
    write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    for (const char* quota : {"max 100000\n", "2000000 100000\n", ""}) {
        write("sys/fs/cgroup/cpu.max", quota);
        EXPECT_EQ(processors().count(), 8) << quota;
    }
}

TEST_F(CountOfProcessors, IsTheTightestQuotaRoundedUp) {
    write("proc/self/cgroup", "0::/pod/ours\n");
    write("sys/fs/cgroup/pod/ours/cpu.max", "600000 100000\n");
    write("sys/fs/cgroup/pod/cpu.max", "125000 50000\n");
    const tutti::runtime::Processors limited = processors();
    EXPECT_EQ(limited.count(), 3);
    EXPECT_EQ(CPU_COUNT(&limited.allowed()), 8);
    write("sys/fs/cgroup/cpu.max", "1000 100000\n");
    EXPECT_EQ(processors().count(), 1);
}

TEST_F(CountOfProcessors, ObeysAContainerOfVersionOne) {
    write("proc/self/cgroup", "4:cpuset:/other\n3:cpu,cpuacct:/not/mounted/here\n");
    for (const auto& [group, quota] : {std::pair{"", "400000\n"}, {"other/", "100000\n"}}) {
        write(std::string("sys/fs/cgroup/cpu/") + group + "cpu.cfs_quota_us", quota);
        write(std::string("sys/fs/cgroup/cpu/") + group + "cpu.cfs_period_us", "100000\n");
    }
    EXPECT_EQ(processors().count(), 4);
}

TEST_F(CountOfProcessors, DividesAQuotaBetweenTheRanksOfANode) {
    write("proc/self/cgroup", "0::/\n");
    write("sys/fs/cgroup/cpu.max", "400000 100000\n");
    EXPECT_EQ(processors({{.index = 1, .count = 2, .variable = "NO_SUCH_RANK"}}).count(), 2);
}

TEST_F(CountOfProcessors, KeepsToTheMaskOnAMachineTooLargeForTheUsualOne) {
    machine = {.possible = 4096, .first_allowed = 700, .allowed = 11};
    const tutti::runtime::Processors low = processors();
    EXPECT_EQ(low.count(), 11);
    EXPECT_TRUE(CPU_ISSET(710, &low.allowed()));
    machine.first_allowed = 3000;
    EXPECT_EQ(processors().count(), 11);
}
