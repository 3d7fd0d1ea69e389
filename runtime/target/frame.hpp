#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "select/residency.hpp"
#include "target/prepared.hpp"
#include "target/space.hpp"

namespace tutti::runtime {

/// The variant that this thread is running. It answers the variant's questions, and marks calls as nested.
class Frame {
public:
    Frame(const tutti_variant& running, Space& in, SpaceId in_id, int width)
        : variant(running),
          space(in),
          space_id(in_id),
          threads(width),
          outer_(std::exchange(innermost, this)) {}
    ~Frame() {
        innermost = outer_;
        return_scratch();
    }
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;

    /// On a thread of a variant's team, that variant's.
    static Frame* current() {
        return innermost != nullptr || leaders_frame == nullptr ? innermost : leaders_frame->load();
    }

    /// Each thread's frame while it leads a team in a variant; and on a member of a team, its leader's.
    static inline thread_local std::atomic<Frame*> leading = nullptr;
    static inline thread_local std::atomic<Frame*>* leaders_frame = nullptr;

    /// Has `call` enter one of the variant's functions, and throws what that threw or passed to tutti_fail().
    template <class Call>
    void enter(const Call& call) {
        try {
            call();
        } catch (const DeviceLost&) {
            throw;
        } catch (...) {
            // A variant that was refused a kernel goes on to throw about that, and the refusal is the cause.
            if (!fault) {
                throw;
            }
        }
        if (fault) {
            throw std::runtime_error(*fault);
        }
        return_scratch();
    }

    void enter(tutti_entry entry, const tutti_argument* arguments) {
        enter([&] { space.enter(variant, entry, arguments, threads); });
    }

    /// While it lives, the threads of this thread's parallel regions belong to the frame.
    class Lead {
    public:
        explicit Lead(Frame& frame);
        ~Lead();
        Lead(const Lead&) = delete;
        Lead& operator=(const Lead&) = delete;

        /// For a thread that OpenMP has started behind our back: the one frame that it can belong to, or
        /// null.
        static Frame* of_unknown_member();

    private:
        std::atomic<Frame*>& leader_ = leading;
        Frame* outer_;
        Lead* next_ = nullptr;
    };

    const tutti_variant& variant;
    Space& space;
    SpaceId space_id;
    int threads;
    std::optional<std::int64_t> part_start = 0;  ///< nothing if the items have been ordered
    Prepared* kept = nullptr;                    ///< null unless the variant has a `prepare` function
    bool preparing = false;
    std::optional<std::string> fault;
    std::vector<Buffer> scratch;

private:
    void return_scratch() {
        if (!scratch.empty()) {
            space.scratch().take_back(scratch);
        }
    }

    static inline thread_local Frame* innermost = nullptr;
    Frame* outer_;
};

}  // namespace tutti::runtime
