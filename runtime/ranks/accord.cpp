#include "ranks/accord.hpp"

#include <fmt/core.h>

#include <chrono>
#include <cstring>
#include <utility>

namespace tutti::runtime {
namespace {

constexpr std::size_t most_steps_ahead = 16384;
constexpr std::chrono::milliseconds leisurely_round{20};
constexpr std::chrono::milliseconds hurried_round{1};

}  // namespace

Accord::Accord(const Membership& member) : member_(member), thread_([this] { watch(); }) {}

Accord::~Accord() {
    {
        const std::lock_guard guard(mutex_);
        is_stopping_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void Accord::record(std::string_view deed, std::uint64_t details) {
    Record record = {details, {}};
    deed.copy(record.deed.data(), record.deed.size() - 1);
    const std::lock_guard guard(mutex_);
    ours_.push_back(record);
    to_pass_on_.push_back(record);
}

void Accord::keep_pace() {
    std::unique_lock lock(mutex_);
    is_awaited_ = true;
    changed_.wait(lock, [&] { return std::max(ours_.size(), to_pass_on_.size()) < most_steps_ahead; });
    is_awaited_ = false;
}

void Accord::settle() {
    std::unique_lock lock(mutex_);
    is_awaited_ = true;
    changed_.notify_all();
    changed_.wait(lock, [&] { return ours_.empty() && to_pass_on_.empty() && !is_passing_on_; });
    is_awaited_ = false;
}

void Accord::compare() {
    for (; !ours_.empty() && !theirs_.empty(); ours_.pop_front(), theirs_.pop_front()) {
        const Record& ours = ours_.front();
        const Record& theirs = theirs_.front();
        ++agreed_steps_;
        if (ours.deed != theirs.deed || ours.details != theirs.details) {
            end_job(fmt::format("the ranks disagree on collective step {}: rank {} {}, but rank {} {}{}",
                                agreed_steps_, member_.rank, ours.deed.data(),
                                (member_.rank + member_.ranks - 1) % member_.ranks, theirs.deed.data(),
                                ours.deed == theirs.deed ? " with other containers, extents or ranks" : ""));
        }
    }
}

void Accord::watch() {
    Wire& wire = *member_.wire;
    std::unique_lock lock(mutex_);
    while (!is_stopping_) {
        if (wire.has_passed_on() && !to_pass_on_.empty()) {
            wire.pass_on(std::as_bytes(std::span(to_pass_on_)));
            to_pass_on_.clear();
        }
        is_passing_on_ = !wire.has_passed_on();
        for (std::vector<std::byte> bytes; !(bytes = wire.take_passed()).empty();) {
            for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof(Record)) {
                std::memcpy(&theirs_.emplace_back(), &bytes[offset], sizeof(Record));
            }
        }
        compare();
        changed_.notify_all();
        changed_.wait_for(lock, is_awaited_ || is_passing_on_ ? hurried_round : leisurely_round);
    }
}

}  // namespace tutti::runtime
