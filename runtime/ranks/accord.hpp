// Checks that all ranks take the same collective steps, without making any wait for another: each passes a
// record of its steps to the next, where a thread compares them with that rank's own.
#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <string_view>
#include <thread>

#include "ranks/job.hpp"

namespace tutti::runtime {

class Accord {
public:
    explicit Accord(const Membership& member);
    /// Call settle() first.
    ~Accord();
    Accord(const Accord&) = delete;
    Accord& operator=(const Accord&) = delete;

    /// `deed` completes "rank 1 ...", and `details` is a hash of the rest. The job ends if ranks differ.
    void record(std::string_view deed, std::uint64_t details);

    /// Waits while this rank is very far ahead, which bounds the records.
    void keep_pace();

    /// Waits until the steps so far have been compared with the previous rank's, and passed to the next.
    void settle();

private:
    struct Record {
        std::uint64_t details;
        std::array<char, 56> deed;
    };

    void watch();
    void compare();

    const Membership& member_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Record> to_pass_on_;
    std::deque<Record> ours_;
    std::deque<Record> theirs_;
    std::uint64_t agreed_steps_ = 0;
    bool is_passing_on_ = false;
    bool is_awaited_ = false;
    bool is_stopping_ = false;
    std::thread thread_;
};

}  // namespace tutti::runtime
