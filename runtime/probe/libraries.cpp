// The inventory of shared libraries.
#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "probe/inventory.hpp"
#include "support/text.hpp"

namespace tutti::runtime {
namespace {

namespace fs = std::filesystem;
using Files = std::multimap<std::string, fs::path>;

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
std::string version_in(const std::string& file) {
    const std::size_t suffix = file.find(".so");
    const std::size_t digits = file.find_last_not_of("0123456789.", suffix) + 1;
    const std::string in_stem = digits < suffix ? file.substr(digits, suffix - digits) : "";
    const bool ends_there = suffix == std::string::npos || suffix + 3 == file.size();
    const std::string text = !ends_there                              ? file.substr(suffix + 3)
                             : in_stem.find('.') != std::string::npos ? in_stem
                                                                      : "";
    return text.substr(std::min(text.find_first_not_of('.'), text.size()));
}

/// The files of each library, by its name in lower case. `libstarpu-1.4.so` is listed as starpu too.
Files library_files() {
    Files files;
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

/// Never destroyed, since the destructors of static objects may make calls.
const Files& known_files() {
    static const auto* const files = new Files(library_files());
    return *files;
}

Libraries latest_among(Files::const_iterator first, Files::const_iterator last) {
    Libraries latest;
    for (const auto& [name, file] : std::ranges::subrange(first, last)) {
        std::error_code no_link;
        const std::string version =
            version_in((file.is_absolute() ? fs::canonical(file, no_link) : file).filename());
        if (!no_link && (!latest.contains(name) || is_earlier_version(latest[name], version))) {
            latest[name] = version;
        }
    }
    return latest;
}

}  // namespace

Libraries installed_libraries() {
    return latest_among(known_files().begin(), known_files().end());
}

Libraries installed_libraries(const std::string& key) {
    return latest_among(known_files().lower_bound(key), known_files().upper_bound(key));
}

}  // namespace tutti::runtime
