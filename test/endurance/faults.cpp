// Preloaded into a program, this counts the steps by which it changes files under $FAULT_FOLDER. From step
// $FAULT_STEP on, the disk is full; or, if $FAULT is "hold", the program stands still there, to be killed.
// Either way it prints "fault", so that a test knows when it has tried every step.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <tuple>

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace {

bool lacks_room(const std::string& path) {
    static std::atomic<int> steps = 0;
    static const char* const folder = std::getenv("FAULT_FOLDER");
    static const int faulty_step = std::atoi(std::getenv("FAULT_STEP"));
    static const bool holds = std::strcmp(std::getenv("FAULT"), "hold") == 0;
    if (!path.starts_with(folder)) {
        return false;
    }
    const int step = steps++;
    if (step == faulty_step) {
        std::ignore = write(STDOUT_FILENO, "fault\n", 6);
    }
    if (holds && step >= faulty_step) {
        while (true) {
            pause();
        }
    }
    errno = ENOSPC;
    return step >= faulty_step;
}

bool cannot_create(const char* path) {
    return access(path, F_OK) != 0 && lacks_room(path);
}

std::string path_of(int descriptor) {
    std::array<char, 4096> path{};
    const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
    return readlink(link.c_str(), path.data(), path.size() - 1) > 0 ? path.data() : "";
}

/// The C library's own writes cannot be intercepted, but they can be led to a device that is always full.
void before_writing(int descriptor) {
    if (lacks_room(path_of(descriptor))) {
        const int full = REAL(open)("/dev/full", O_WRONLY);
        dup2(full, descriptor);
        close(full);
    }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int mkdir(const char* path, mode_t mode) noexcept {
    return cannot_create(path) ? -1 : REAL(mkdir)(path, mode);
}

char* mkdtemp(char* pattern) noexcept {
    return cannot_create(pattern) ? nullptr : REAL(mkdtemp)(pattern);
}

int open(const char* path, int flags, ...) {
    std::va_list rest;
    va_start(rest, flags);
    const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return (flags & O_CREAT) != 0 && cannot_create(path) ? -1 : REAL(open)(path, flags, mode);
}

FILE* fopen(const char* path, const char* mode) {
    const bool writes = mode[0] != 'r';
    FILE* file = writes && cannot_create(path) ? nullptr : REAL(fopen)(path, mode);
    if (file != nullptr && writes) {
        before_writing(fileno(file));
    }
    return file;
}

FILE* fopen64(const char* path, const char* mode) {
    return fopen(path, mode);
}

int fsync(int descriptor) {
    return lacks_room(path_of(descriptor)) ? -1 : REAL(fsync)(descriptor);
}

int rename(const char* from, const char* to) noexcept {
    return lacks_room(to) ? -1 : REAL(rename)(from, to);
}
}
// NOLINTEND(readability-identifier-naming)
