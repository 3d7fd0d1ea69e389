#include "machine/bus_cache.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "support/hash.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

namespace fs = std::filesystem;
using Contents = std::map<std::string, std::string>;

/// StarPU keeps paths in 256 bytes, and aborts on a longer one.
constexpr std::size_t longest_place = 160;

void write_all(const fs::path& folder, const Contents& contents) {
    fs::create_directory(folder);
    for (const auto& [name, content] : contents) {
        std::ofstream file(folder / fs::path(name).filename());
        file << content;
        file.close();
        if (!file) {
            throw std::system_error(errno, std::generic_category(),
                                    folder.parent_path().parent_path().string());
        }
    }
}

/// StarPU would abort for want of room, so more than it writes is written first. That meets quotas too.
void try_room_in(const fs::path& folder) {
    Contents ballast;
    for (char name = 'a'; name < 'q'; ++name) {
        ballast[{name}] = std::string(4096, name);
    }
    write_all(folder / "trial", ballast);
    fs::remove_all(folder / "trial");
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

BusCache::BusCache(fs::path file) : file_(std::move(file)), contents_(load(file_)) {
    std::error_code ignored;
    std::string faults;
    // Memory comes first, since others may fill a disk at any moment after the trial.
    for (const fs::path& place :
         {fs::path("/dev/shm"), fs::temp_directory_path(ignored), fs::path("/tmp"), file_.parent_path()}) {
        try {
            if (!place.empty() && place.native().size() <= longest_place) {
                folder_ = std::make_unique<TemporaryFolder>(place);
                try_room_in(folder_->path());
                write_all(folder_->path() / "bus", contents_);
                return;
            }
        } catch (const std::system_error& fault) {
            folder_.reset();
            faults += std::string(fault.what()) + "; ";
        }
    }
    throw Error("StarPU needs a temporary folder to start: " + faults + "set TMPDIR to one with room");
}

void BusCache::keep() const {
    try {
        Contents measured;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder_->path() / "bus")) {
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
