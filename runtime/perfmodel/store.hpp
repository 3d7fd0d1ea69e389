// Models on disk. A store that is damaged, newer or unwritable costs a notice and some speed, never a run.
#pragma once

#include <filesystem>

#include "perfmodel/model_set.hpp"

namespace tutti::runtime {

/// One file of the store: its path below the machine's folder, and what its models are functions of.
struct ModelFile {
    std::filesystem::path path;
    std::vector<std::string> context;
};

class Store {
public:
    /// An empty folder means that there is nowhere to keep models.
    explicit Store(std::filesystem::path folder) : folder_(std::move(folder)) {}

    ModelSet load(const ModelFile& file) const;

    /// Adds the unsaved samples to what the file holds by now, since other processes write to it too.
    bool save(const ModelFile& file, ModelSet& models);

    const std::filesystem::path& folder() const { return folder_; }

private:
    std::filesystem::path folder_;
    bool told_unwritable_ = false;
};

}  // namespace tutti::runtime
