#include "support/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <thread>
#include <utility>

namespace tutti::runtime {
namespace {

constexpr std::uintmax_t largest_file_bytes = 64U << 20U;
constexpr std::string_view temporary_prefix = "tutti-private-";
constexpr std::string_view temporary_suffix = "XXXXXX";

[[noreturn]] void fail(int code, const std::filesystem::path& path) {
    throw std::system_error(code, std::generic_category(), path.string());
}

int open_folder(const std::filesystem::path& path) {
    return open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

void remove_abandoned_folders(const std::filesystem::path& place) {
    std::error_code fault;
    for (std::filesystem::directory_iterator entry(place, fault), end; entry != end; entry.increment(fault)) {
        const std::string name = entry->path().filename();
        if (!name.starts_with(temporary_prefix) ||
            name.size() != temporary_prefix.size() + temporary_suffix.size()) {
            continue;
        }
        if (const int folder = open_folder(entry->path()); folder >= 0) {
            struct stat status = {};
            if (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
                flock(folder, LOCK_EX | LOCK_NB) == 0) {
                std::filesystem::remove_all(entry->path(), fault);
            }
            close(folder);
        }
    }
}

}  // namespace

std::optional<std::string> read_file(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        if (errno == ENOENT || errno == ENOTDIR) {
            return std::nullopt;
        }
        fail(errno, path);
    }
    if (std::filesystem::file_size(path) > largest_file_bytes) {
        fail(EFBIG, path);
    }
    return std::string(std::istreambuf_iterator<char>(file), {});
}

LockedFolder::LockedFolder(std::filesystem::path folder) : folder_(std::move(folder)), descriptor_(-1) {
    std::filesystem::create_directories(folder_);
    descriptor_ = open((folder_ / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
        fail(errno, folder_);
    }
    // A stopped process that holds the lock must not keep this one from ending. A queue of others that are
    // saving is worth waiting in, however long.
    std::filesystem::file_time_type last_change;
    for (int attempt = 0; flock(descriptor_, LOCK_EX | LOCK_NB) != 0; ++attempt) {
        const int code = errno;
        std::error_code ignored;
        const std::filesystem::file_time_type change = std::filesystem::last_write_time(folder_, ignored);
        attempt = std::exchange(last_change, change) == change ? attempt : 0;
        if (code != EWOULDBLOCK || attempt == 2000) {
            close(descriptor_);
            fail(code, folder_);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

LockedFolder::~LockedFolder() {
    close(descriptor_);
}

void LockedFolder::replace(const std::filesystem::path& name, const std::string& content) const {
    // The lock makes one name enough, so killed writers leave no litter that grows.
    const std::filesystem::path draft = folder_ / ".draft";
    std::FILE* file = std::fopen(draft.c_str(), "we");
    if (file == nullptr) {
        fail(errno, folder_);
    }
    const bool written = std::fwrite(content.data(), 1, content.size(), file) == content.size() &&
                         std::fflush(file) == 0 && fsync(fileno(file)) == 0;
    const int code = errno;
    if (std::fclose(file) != 0 || !written || std::rename(draft.c_str(), (folder_ / name).c_str()) != 0) {
        const int cause = written ? errno : code;
        unlink(draft.c_str());
        fail(cause, folder_ / name);
    }
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& place) {
    remove_abandoned_folders(place);
    // Until it is locked, a new folder looks abandoned too, and another process may remove it.
    while (true) {
        std::string name = (place / temporary_prefix).concat(temporary_suffix);
        if (mkdtemp(name.data()) == nullptr) {
            fail(errno, place);
        }
        path_ = name;
        descriptor_ = open_folder(path_);
        if (descriptor_ < 0) {
            if (const int code = errno; code != ENOENT) {
                rmdir(path_.c_str());
                fail(code, place);
            }
            continue;
        }
        // Where nothing can be locked, nothing is taken for abandoned either.
        const bool is_taken = flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!is_taken && access(path_.c_str(), F_OK) == 0) {
            return;
        }
        close(descriptor_);
    }
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
    close(descriptor_);
}

}  // namespace tutti::runtime
