#include "probe/program/apart.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

#include "support/clock.hpp"

namespace tutti::runtime {
namespace {

/// Each message ends in a null, and an empty one says that the work is done.
[[noreturn]] void be_child(const std::function<void(const Send&)>& work, int descriptor) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // What a driver prints must not get into the description.
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::FILE* pipe = fdopen(descriptor, "w");
    const Send send = [&](const std::string& message) {
        if (std::fwrite(message.c_str(), message.size() + 1, 1, pipe) != 1 || std::fflush(pipe) != 0) {
            _exit(1);
        }
    };
    try {
        work(send);
        send("");
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "%s\n", fault.what());
    }
    _exit(1);
}

enum class Ending { done, died, too_slow };

Ending listen(int descriptor, const Send& receive, Patience patience) {
    std::string unread;
    for (Seconds heard_at = now();;) {
        const Seconds left = std::min(patience.until, heard_at + patience.for_message) - now();
        pollfd watched = {descriptor, POLLIN, 0};
        const int ready = poll(&watched, 1, static_cast<int>(std::max(left, 0.0) / millisecond));
        if (ready == 0) {
            return Ending::too_slow;
        }
        std::array<char, 4096> bytes{};
        const ssize_t count = ready > 0 ? read(descriptor, bytes.data(), bytes.size()) : -1;
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return Ending::died;
        }
        unread.append(bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        for (std::size_t end = unread.find('\0'); end != std::string::npos; end = unread.find('\0')) {
            if (end == 0) {
                return Ending::done;
            }
            receive(unread.substr(0, end));
            unread.erase(0, end + 1);
            heard_at = now();
        }
    }
}

/// The next part must not share the machine with this one's end. But a process that is stuck in a driver may
/// never end.
int reap(pid_t child) {
    int status = 0;
    for (const Seconds until = now() + 0.3; waitpid(child, &status, WNOHANG) == 0 && now() < until;) {
        usleep(1000);
    }
    return status;
}

}  // namespace

std::optional<std::string> run_apart(const std::function<void(const Send&)>& work, const Send& receive,
                                     Patience patience) {
    std::fflush(nullptr);
    std::array<int, 2> ends{};
    const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start a process");
    }
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0) {
        be_child(work, ends[1]);
    }
    const Seconds start = now();
    const Ending ending = listen(ends[0], receive, patience);
    const Seconds waited = now() - start;
    close(ends[0]);
    if (ending != Ending::died) {
        kill(child, SIGKILL);
    }
    const int status = reap(child);
    if (ending == Ending::done) {
        return std::nullopt;
    }
    return ending == Ending::too_slow ? fmt::format("it was stopped after {:.0f} s", waited)
           : WIFSIGNALED(status)      ? fmt::format("it crashed ({})", strsignal(WTERMSIG(status)))
                                      : "it ended its process";
}

}  // namespace tutti::runtime
