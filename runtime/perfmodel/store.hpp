// Models on disk. A store that is damaged, newer or unwritable costs a notice and some speed, never a run.
#pragma once

#include <filesystem>
#include <functional>

#include "perfmodel/document.hpp"

namespace tutti::runtime {

/// A document, and where it belongs below a machine's folder.
struct ModelFile : Document {
    std::filesystem::path path;
    bool fault_is_unsaved = false;
    bool has_built_in = false;  ///< some of it came with the program, and must stay out of the store
};

// A machine's own files.
constexpr const char* links_file = "links.json";
constexpr const char* round_trips_file = "round-trips.json";

inline Subject links_subject() {
    return {.sizes = {"bytes"}};
}

inline Subject round_trips_subject() {
    return {.sizes = {"bytes up", "bytes down", "arrays"}};
}

/// The folder, below a machine's, for an interface's name with any template arguments.
std::filesystem::path folder_of_interface(const std::string& title);

/// Below a machine's folder.
std::filesystem::path path_of_variant(const Subject& subject);

class Store {
public:
    /// An empty folder means that there is nowhere to keep models. The program's built-in models serve
    /// `devices`; training names none, so that it measures everything itself.
    explicit Store(std::filesystem::path folder, std::vector<std::string> devices = {})
        : folder_(std::move(folder)), devices_(std::move(devices)) {}

    ModelFile load(const std::filesystem::path& path, const Subject& subject) const;

    /// Adds what is unsaved to what the file holds by now, since other processes write to it too.
    bool save(ModelFile& file);

    const std::filesystem::path& folder() const { return folder_; }

    std::function<void()> when_unwritable = [] {};

private:
    ModelFile load_stored(const std::filesystem::path& path, const Subject& subject) const;

    std::filesystem::path folder_;
    std::vector<std::string> devices_;
    bool told_unwritable_ = false;
};

}  // namespace tutti::runtime
