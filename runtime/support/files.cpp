#include "support/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>
#include <thread>

namespace tutti::runtime {
namespace {

constexpr std::uintmax_t largest_file_bytes = 64U << 20U;

[[noreturn]] void fail(int code, const std::filesystem::path& path) {
    throw std::system_error(code, std::generic_category(), path.string());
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
    // A stopped process that holds the lock must not keep this one from ending.
    for (int attempt = 0; flock(descriptor_, LOCK_EX | LOCK_NB) != 0; ++attempt) {
        const int code = errno;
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
    if (std::fclose(file) != 0 || !written) {
        unlink(draft.c_str());
        fail(written ? EIO : code, folder_ / name);
    }
    std::filesystem::rename(draft, folder_ / name);
}

}  // namespace tutti::runtime
