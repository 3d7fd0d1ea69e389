#include "observe/trace_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <utility>

#include "support/clock.hpp"
#include "support/notice.hpp"
#include "support/quantities.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t buffer_bytes = std::size_t{64} << 10U;

[[noreturn]] void refuse(const std::filesystem::path& path, const char* cause) {
    throw Error(fmt::format("TUTTI_TRACE: cannot write '{}': {}", path.string(), cause));
}

/// Negative if another process is writing it.
int open_alone(const std::filesystem::path& path) {
    // A pipe that nobody reads would hold the program up.
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    struct stat status = {};
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        refuse(path, std::strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        close(descriptor);
        refuse(path, "it is not a plain file");
    }
    // Some network file systems have no locks, which is no reason to go without a trace.
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

}  // namespace

/// It stays open and locked until the process ends, since the runtime may start again.
struct TraceFile::Opened {
    std::filesystem::path wanted;
    std::filesystem::path path;
    pid_t process = 0;
    int descriptor = -1;
    Seconds origin = 0;
    std::uint64_t bytes = 0;  ///< without its end
    std::uint64_t dropped_events = 0;
    bool is_full = false;
};

TraceFile::Opened& TraceFile::open(const std::filesystem::path& wanted) {
    static auto* const latest = new Opened;
    if (latest->process == getpid() && latest->wanted == wanted) {
        return *latest;
    }
    if (latest->descriptor >= 0) {
        close(std::exchange(*latest, {}).descriptor);
    }
    Opened opened = {wanted, wanted, getpid(), open_alone(wanted), now()};
    if (opened.descriptor < 0) {
        opened.path = tagged(wanted, std::to_string(getpid()));
        opened.descriptor = open_alone(opened.path);
        if (opened.descriptor < 0) {
            refuse(opened.path, "another process is writing it");
        }
        notice(fmt::format("another process is writing '{}', so this one's trace goes to '{}'",
                           wanted.string(), opened.path.string()));
    }
    return *latest = std::move(opened);
}

TraceFile::TraceFile(const std::filesystem::path& wanted, std::uint64_t limit_bytes)
    : file_(open(wanted)), limit_bytes_(limit_bytes), buffer_(file_.bytes == 0 ? "[\n" : "") {
    if (ftruncate(file_.descriptor, static_cast<off_t>(file_.bytes)) != 0) {
        refuse(file_.path, std::strerror(errno));
    }
}

bool TraceFile::is_new() const {
    return file_.bytes == 0;
}

Seconds TraceFile::origin() const {
    return file_.origin;
}

std::uint64_t TraceFile::dropped_events() const {
    return file_.dropped_events;
}

void TraceFile::add(std::string_view event) {
    if (!file_.is_full && file_.bytes + buffer_.size() + event.size() > limit_bytes_) {
        file_.is_full = true;
        notice(fmt::format("the trace '{}' has reached {}, and ends here", file_.path.string(),
                           bytes_text(limit_bytes_)));
    }
    if (file_.is_full) {
        ++file_.dropped_events;
        return;
    }
    buffer_.append(event).append(",\n");
    ++buffered_events_;
    if (buffer_.size() >= buffer_bytes) {
        flush();
    }
}

/// All of it, after the events so far, or else nothing.
bool TraceFile::write(std::string_view text) {
    for (std::size_t done = 0; done < text.size();) {
        const ssize_t written = pwrite(file_.descriptor, text.data() + done, text.size() - done,
                                       static_cast<off_t>(file_.bytes + done));
        if (written < 0 && errno != EINTR) {
            const std::string cause = std::strerror(errno);
            const bool is_tidy = ftruncate(file_.descriptor, static_cast<off_t>(file_.bytes)) == 0;
            if (!std::exchange(file_.is_full, true)) {
                notice(fmt::format("the trace '{}' ends here{}: {}", file_.path.string(),
                                   is_tidy ? "" : ", within an event", cause));
            }
            return false;
        }
        done += static_cast<std::size_t>(std::max<ssize_t>(written, 0));
    }
    return true;
}

void TraceFile::flush() {
    if (write(buffer_)) {
        file_.bytes += buffer_.size();
    } else {
        file_.dropped_events += buffered_events_;
    }
    buffer_.clear();
    buffered_events_ = 0;
}

void TraceFile::end_with(std::string_view event) {
    flush();
    write(fmt::format("{}{}\n]\n", file_.bytes == 0 ? "[\n" : "", event));
}

std::filesystem::path tagged(const std::filesystem::path& path, const std::string& tag) {
    return std::filesystem::path(path).replace_extension(tag + path.extension().string());
}

}  // namespace tutti::runtime
