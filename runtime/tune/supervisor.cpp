#include "tune/supervisor.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <map>
#include <optional>
#include <set>
#include <thread>
#include <utility>

#include "support/clock.hpp"
#include "support/notice.hpp"
#include "support/settings.hpp"

namespace tutti::runtime {
namespace {

constexpr int exit_cannot_start = 127;
constexpr Seconds longest_nap = 0.2;

/// A file with no name leaves no litter, and programs behind a script can still open it.
std::string make_logbook_file() {
    const int descriptor = memfd_create("tutti-logbook", MFD_CLOEXEC);
    if (descriptor < 0) {
        throw std::system_error(errno, std::generic_category(), "making a logbook");
    }
    return fmt::format("/proc/{}/fd/{}", getpid(), descriptor);
}

pid_t launch(std::vector<std::string> command) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "starting " + command[0]);
    }
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execvp(words[0], words.data());
        print_error(fmt::format("'{}' cannot be started: {}", command[0], std::strerror(errno)));
        _exit(exit_cannot_start);
    }
    return child;
}

std::string describe_end(int status) {
    return WIFSIGNALED(status) ? fmt::format("crashed ({})", strsignal(WTERMSIG(status)))
                               : fmt::format("ended its process with status {}", WEXITSTATUS(status));
}

class Supervisor {
public:
    Supervisor(std::string program, const Terms& terms)
        : program_(std::move(program)), terms_(terms), path_(make_logbook_file()), logbook_(path_) {
        logbook_.write({.kind = Entry::Kind::terms, .seconds = now(), .terms = terms});
        setenv(Settings::logbook_variable, path_.c_str(), 1);
    }

    /// Says whether a process was lost to a fault that the next will avoid.
    bool watch(pid_t child) {
        examined_.clear();
        while (waitpid(child, &status_, WNOHANG) == 0) {
            const Seconds slept_at = now();
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            read_on();
            // The user may have stopped both processes for a while.
            const Seconds stopped = now() - slept_at > longest_nap ? now() - slept_at : 0;
            for (auto& [process, task] : tasks_) {
                task.begun.seconds += stopped;
                if (task.ending.empty() && now() > task.begun.seconds) {
                    task.lost = now() - task.began_at;
                    task.ending = fmt::format("hung, or needs a --time-limit above {:.1f} s,", task.lost);
                    kill(process, SIGKILL);
                }
            }
        }
        read_on();
        // The user's own interruption is no fault of whatever was running.
        if (WIFSIGNALED(status_) && (WTERMSIG(status_) == SIGINT || WTERMSIG(status_) == SIGTERM)) {
            return false;
        }
        bool is_news = false;
        for (const auto& [process, task] : std::exchange(tasks_, {})) {
            // Any thread of a program may end it, so an exit says too little to set a variant aside.
            if (terms_.shadows && process == child && task.ending.empty() && WIFEXITED(status_)) {
                notice(fmt::format("the program ended while '{}' was being tried", task.begun.variant));
                continue;
            }
            is_news = blame(task, process == child ? describe_end(status_) : "crashed") || is_news;
        }
        return is_news;
    }

    int conclude() const {
        if (WIFSIGNALED(status_) ||
            (terms_.shadows && status_ != 0 && WEXITSTATUS(status_) != exit_cannot_start)) {
            print_error(fmt::format("'{}' {}", program_, describe_end(status_)));
        }
        if (terms_.shadows && examined_.empty() && status_ == 0) {
            print_error(
                fmt::format("'{}' made no call that could be examined; unless a note above says why, "
                            "is it built with Tutti?",
                            program_));
            return 1;
        }
        if (unwritable_store_) {
            print_error("the models cannot be stored in " + *unwritable_store_);
            return 1;
        }
        for (const auto& [interface, calls] : examined_) {
            fmt::print("{}: {} on {} call{}{}\n", interface, terms_.verifies ? "checked" : "trained", calls,
                       calls == 1 ? "" : "s", faulty_.contains(interface) ? ", with faults" : "");
        }
        return status_ == 0 && faulty_.empty() ? 0 : 1;
    }

private:
    struct Task {
        Entry begun;
        Seconds began_at = 0;
        std::string ending = {};  ///< if it is known better than from the exit status
        Seconds lost = 0;
    };

    void read_on() {
        for (Entry& entry : logbook_.read_on()) {
            if (entry.kind == Entry::Kind::begin) {
                tasks_[entry.process] = {entry, now()};
            } else if (entry.kind == Entry::Kind::end) {
                tasks_.erase(entry.process);
            } else if (entry.kind == Entry::Kind::giving_up) {
                tasks_[entry.process].ending = entry.text;
            } else if (entry.kind == Entry::Kind::examined) {
                ++examined_[entry.interface];
            } else if (entry.kind == Entry::Kind::failed) {
                faulty_.insert(entry.interface);
            } else if (entry.kind == Entry::Kind::unsaved) {
                unwritable_store_ = entry.text;
            }
        }
    }

    /// Says false for a culprit that is known already, so that restarts come to an end.
    bool blame(const Task& task, const std::string& by_status) {
        const Entry& begun = task.begun;
        const std::string fault = (task.ending.empty() ? by_status : task.ending) + begun.text;
        if (!blamed_.emplace(begun.interface, begun.variant).second) {
            return false;
        }
        faulty_.insert(begun.interface);
        if (begun.variant.empty()) {
            print_error(fmt::format("{}: making its inputs {}", begun.interface, fault));
            logbook_.write({Entry::Kind::finished, begun.interface, "", "", task.lost});
        } else {
            print_error(fmt::format("{}: variant '{}' {}", begun.interface, begun.variant, fault));
            logbook_.write({Entry::Kind::excluded, begun.interface, begun.variant, "it " + fault, task.lost});
        }
        return true;
    }

    std::string program_;
    Terms terms_;
    std::string path_;
    Logbook logbook_;
    int status_ = 0;
    std::map<pid_t, Task> tasks_;
    std::map<std::string, int> examined_;
    std::set<std::string> faulty_;
    std::optional<std::string> unwritable_store_;
    std::set<std::pair<std::string, std::string>> blamed_;
};

}  // namespace

int supervise(const std::vector<std::string>& command, const Terms& terms) {
    Supervisor supervisor(command[0], terms);
    if (terms.verifies) {
        setenv("TUTTI_LEARN", "off", 1);
    }
    const off_t input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    while (supervisor.watch(launch(command))) {
        if (terms.shadows && isatty(STDIN_FILENO) == 0 && lseek(STDIN_FILENO, input_start, SEEK_SET) < 0) {
            notice("the program is not run again, since its input is a pipe; give it a file, or </dev/null");
            return 1;
        }
        if (terms.shadows) {
            notice(fmt::format("running '{}' again without that variant", command[0]));
        }
    }
    return supervisor.conclude();
}

}  // namespace tutti::runtime
