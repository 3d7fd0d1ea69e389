// Which shared libraries are installed, going by their files' names. None of them is loaded for that.
#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "support/text.hpp"
#include "tutti/platform.h"

namespace tutti::runtime {
namespace {

namespace fs = std::filesystem;
using Version = std::vector<long>;

/// Without trailing zeros, so that 13 is 13.0.
Version version_of(std::string text) {
    std::ranges::replace(text, '.', ' ');
    std::istringstream numbers(text);
    Version version(std::istream_iterator<long>(numbers), {});
    while (!version.empty() && version.back() == 0) {
        version.pop_back();
    }
    return version;
}

/// The folders of the loader's cache, of its search path, and of the libraries that it has loaded.
std::set<fs::path> library_folders() {
    std::set<fs::path> folders;
    // The cache ends in the libraries' paths, as C strings.
    std::ifstream cache("/etc/ld.so.cache", std::ios::binary);
    for (std::string path; std::getline(cache, path, '\0');) {
        if (path.starts_with('/') && path.find(".so") != std::string::npos) {
            folders.insert(fs::path(path).parent_path());
        }
    }
    void* program = dlopen(nullptr, RTLD_LAZY);
    if (Dl_serinfo size{}; dlinfo(program, RTLD_DI_SERINFOSIZE, &size) == 0) {
        std::vector<Dl_serinfo> room(size.dls_size / sizeof size + 1, size);
        const Dl_serpath* paths = room.front().dls_serpath;
        const unsigned count = dlinfo(program, RTLD_DI_SERINFO, room.data()) == 0 ? size.dls_cnt : 0;
        for (unsigned index = 0; index < count; ++index) {
            folders.emplace(paths[index].dls_name);
        }
    }
    dlclose(program);
    const auto add_folder = [](dl_phdr_info* loaded, std::size_t, void* found) {
        static_cast<std::set<fs::path>*>(found)->insert(fs::path(loaded->dlpi_name).parent_path());
        return 0;
    };
    dl_iterate_phdr(add_folder, &folders);
    return folders;
}

/// A library's version follows `.so` in its file's name or, as OpenBLAS has it, ends the stem.
Version version_in(const std::string& file) {
    const std::size_t suffix = file.find(".so");
    const std::size_t digits = file.find_last_not_of("0123456789.", suffix) + 1;
    const std::string in_stem = digits < suffix ? file.substr(digits, suffix - digits) : "";
    const bool ends_there = suffix == std::string::npos || suffix + 3 == file.size();
    return ends_there ? version_of(in_stem.find('.') != std::string::npos ? in_stem : "")
                      : version_of(file.substr(suffix + 3));
}

/// The files of each library, by its name in lower case. `libstarpu-1.4.so` is listed as starpu too.
std::multimap<std::string, fs::path> installed_libraries() {
    std::multimap<std::string, fs::path> files;
    for (const fs::path& folder : library_folders()) {
        std::error_code fault;
        for (fs::directory_iterator at(folder, fault), end; !fault && at != end; at.increment(fault)) {
            const std::string file = lower_case(at->path().filename());
            if (const std::size_t suffix = file.find(".so");
                file.starts_with("lib") && suffix != std::string::npos) {
                const std::string name = file.substr(3, suffix - 3);
                files.emplace(name, at->path());
                const std::size_t dash = name.find_last_not_of("0123456789.");
                if (dash != std::string::npos && name[dash] == '-') {
                    files.emplace(name.substr(0, dash), name + ".so");
                }
            }
        }
    }
    return files;
}

}  // namespace
}  // namespace tutti::runtime

int tutti_has_library(const char* name, const char* version) {
    using namespace tutti::runtime;
    static const auto* const files = new std::multimap<std::string, fs::path>(installed_libraries());
    const std::string wanted = lower_case(name);
    const auto [first, last] = files->equal_range(wanted == "cuda" ? "cudart" : wanted);
    return static_cast<int>(std::any_of(first, last, [&](const auto& entry) {
        std::error_code no_link;
        const fs::path target =
            entry.second.is_absolute() ? fs::canonical(entry.second, no_link) : entry.second;
        return !no_link && version_in(target.filename()) >= version_of(version);
    }));
}
