// StarPU measures the buses when it starts, keeps the figures in files, and aborts if those are unwritable,
// empty or half written. So it works on a private copy, and the lasting one is ours to keep whole.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "support/files.hpp"

namespace tutti::runtime {

class BusCache {
public:
    /// `file` may be empty. Throws a tutti::Error if there is no place for the private copy.
    explicit BusCache(std::filesystem::path file);

    const std::filesystem::path& private_folder() const { return folder_->path(); }

    /// Keeps what StarPU has measured, if that is new and there is somewhere to keep it.
    void keep() const;

private:
    std::filesystem::path file_;
    std::unique_ptr<TemporaryFolder> folder_;
    std::map<std::string, std::string> contents_;
};

}  // namespace tutti::runtime
