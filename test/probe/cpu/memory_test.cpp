#include "probe/cpu/memory.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace tutti::runtime::cpu {
namespace {

class SpareMemory : public testing::Test {
protected:
    void SetUp() override { write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n"); }
    void TearDown() override { std::filesystem::remove_all(root_); }

    void write(const std::string& path, const std::string& text) const {
        std::filesystem::create_directories((root_ / path).parent_path());
        std::ofstream(root_ / path) << text;
    }
    std::size_t spare() const { return spare_memory_bytes(root_.string()); }

private:
    std::filesystem::path root_ = testing::TempDir() + "tutti-spare-memory-" + std::to_string(getpid());
};

TEST_F(SpareMemory, IsTheMachinesWithoutALimit) {
    write("proc/self/cgroup", "0::/\n");
    write("sys/fs/cgroup/memory.max", "max\n");
    EXPECT_EQ(spare(), 8000 * kibibyte);
}

TEST_F(SpareMemory, ObeysAGroupAboveOurs) {
    write("proc/self/cgroup", "0::/jobs/ours\n");
    write("sys/fs/cgroup/jobs/ours/memory.max", "900000\n");
    write("sys/fs/cgroup/jobs/memory.max", "500000\n");
    write("sys/fs/cgroup/jobs/memory.stat", "anon_thp 7\nanon 100000\nfile 300000\n");
    EXPECT_EQ(spare(), 400000);
}

TEST_F(SpareMemory, ObeysAContainerOfVersionOne) {
    write("proc/self/cgroup", "5:cpu:/other\n4:memory:/not/mounted/here\n");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "300000\n");
    EXPECT_EQ(spare(), 300000);
}

TEST(Memory, GivesLessWhenItsPatienceIsSpent) {
    const Processors processors;
    Team team(processors, Places(2, processors.threads()[0]));
    EXPECT_EQ(Memory::in_common(team, 16 * mebibyte, 60).bytes(), 16 * mebibyte);
    EXPECT_EQ(Memory::in_common(team, 16 * mebibyte, -1).bytes(), 4 * mebibyte);
    EXPECT_EQ(Memory::in_slices(team, 16 * mebibyte, -1).bytes(), 4 * mebibyte);

    const Memory slices = Memory::in_slices(team, 16 * mebibyte, 60);
    ASSERT_EQ(slices.regions().size(), 2);
    EXPECT_EQ(slices.bytes(), 16 * mebibyte);
    EXPECT_EQ(slices.regions()[1].data(), slices.regions()[0].data() + 8 * mebibyte);
}

}  // namespace
}  // namespace tutti::runtime::cpu
