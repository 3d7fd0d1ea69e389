#include "schedule/bus_cache.hpp"

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/hash.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

namespace fs = std::filesystem;
using Contents = std::map<std::string, std::string>;

fs::path make_private_folder(const fs::path& cache_file) {
    std::error_code ignored;
    for (const fs::path& place : {fs::temp_directory_path(ignored), fs::path("/tmp"), fs::path("/dev/shm"),
                                  cache_file.parent_path()}) {
        std::string name = place / "tutti-XXXXXX";
        if (!place.empty() && mkdtemp(name.data()) != nullptr) {
            return name;
        }
    }
    throw Error("StarPU needs a temporary folder to start; set TMPDIR to one that is writable");
}

Contents load(const fs::path& file) {
    try {
        const auto json = nlohmann::json::parse(read_file(file).value_or(""));
        const bool whole = json.at("hash") == stable_hash(json.at("files").dump());
        return whole ? json.at("files").get<Contents>() : Contents();
    } catch (const std::exception&) {
        // StarPU then measures again, which is all that is lost.
        return {};
    }
}

}  // namespace

BusCache::BusCache(fs::path file)
    : file_(std::move(file)), folder_(make_private_folder(file_)), contents_(load(file_)) {
    std::error_code ignored;
    fs::create_directory(folder_ / "bus", ignored);
    for (const auto& [name, content] : contents_) {
        if (!(std::ofstream(folder_ / "bus" / fs::path(name).filename()) << content << std::flush)) {
            fs::remove_all(folder_, ignored);
            throw Error("cannot write to " + folder_.parent_path().string() +
                        "; set TMPDIR to a folder with room");
        }
    }
}

BusCache::~BusCache() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

void BusCache::keep() const {
    try {
        Contents measured;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / "bus")) {
            measured[entry.path().filename()] = read_file(entry.path()).value_or("");
        }
        if (!file_.empty() && measured != contents_) {
            nlohmann::json json = {{"files", measured}};
            json["hash"] = stable_hash(json["files"].dump());
            LockedFolder(file_.parent_path()).replace(file_.filename(), json.dump());
        }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): storing the models tells of this
    }
}

}  // namespace tutti::runtime
