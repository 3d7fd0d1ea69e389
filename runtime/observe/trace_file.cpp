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

/// Perfetto's page opens only a whole array, and a program may be killed at any time.
constexpr std::string_view interim_end = "{\"ph\":\"M\",\"name\":\"unfinished\",\"pid\":1,\"tid\":0}\n]\n";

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
    // The parent's lock goes with the parent, but its trace must stay.
    const bool is_forked = latest->wanted == wanted;
    if (latest->descriptor >= 0) {
        close(std::exchange(*latest, {}).descriptor);
    }
    Opened opened = {wanted, wanted, getpid(), is_forked ? -1 : open_alone(wanted), now()};
    if (opened.descriptor < 0) {
        opened.path = tagged(wanted, std::to_string(getpid()));
        opened.descriptor = open_alone(opened.path);
        if (opened.descriptor < 0) {
            refuse(opened.path, "another process is writing it");
        }
        notice(fmt::format("'{}' is another process's, so this one's trace goes to '{}'", wanted.string(),
                           opened.path.string()));
    }
    return *latest = std::move(opened);
}

TraceFile::TraceFile(const std::filesystem::path& wanted, std::uint64_t limit_bytes)
    : file_(open(wanted)), limit_bytes_(limit_bytes), is_new_(file_.bytes == 0) {
    const std::string start = is_new_ ? "[\n" : "";
    if (!write_and_cut(start + std::string(interim_end))) {
        refuse(file_.path, std::strerror(errno));
    }
    file_.bytes += start.size();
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

/// After the events so far, in place of what ended the file. If that fails, errno says why.
bool TraceFile::write(std::string_view text) const {
    for (std::size_t done = 0; done < text.size();) {
        const ssize_t written = pwrite(file_.descriptor, text.data() + done, text.size() - done,
                                       static_cast<off_t>(file_.bytes + done));
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += static_cast<std::size_t>(std::max<ssize_t>(written, 0));
    }
    return true;
}

bool TraceFile::write_and_cut(std::string_view text) const {
    return write(text) && ftruncate(file_.descriptor, static_cast<off_t>(file_.bytes + text.size())) == 0;
}

void TraceFile::give_up() {
    const std::string cause = std::strerror(errno);
    // It takes no room that the file had not already.
    const bool is_whole = write_and_cut(interim_end);
    if (!std::exchange(file_.is_full, true)) {
        notice(fmt::format("the trace '{}' ends here{}: {}", file_.path.string(),
                           is_whole ? "" : ", within an event", cause));
    }
}

void TraceFile::flush() {
    if (buffer_.empty()) {
        return;
    }
    const std::size_t bytes = buffer_.size();
    if (write(buffer_.append(interim_end))) {
        file_.bytes += bytes;
    } else {
        give_up();
        file_.dropped_events += buffered_events_;
    }
    buffer_.clear();
    buffered_events_ = 0;
}

void TraceFile::end_with(std::string_view event) {
    flush();
    if (!write_and_cut(fmt::format("{}\n]\n", event))) {
        give_up();
    }
}

std::filesystem::path tagged(const std::filesystem::path& path, const std::string& tag) {
    return std::filesystem::path(path).replace_extension(tag + path.extension().string());
}

}  // namespace tutti::runtime
