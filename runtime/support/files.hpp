// Files that several processes share, and that a crash must leave whole.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace tutti::runtime {

/// Nothing if the file does not exist. Any other fault throws std::runtime_error.
std::optional<std::string> read_file(const std::filesystem::path& path);

/// Holds a folder against other processes, and makes the folder if need be. Faults throw std::system_error.
class LockedFolder {
public:
    explicit LockedFolder(std::filesystem::path folder);
    ~LockedFolder();
    LockedFolder(const LockedFolder&) = delete;
    LockedFolder& operator=(const LockedFolder&) = delete;

    /// Readers see the old content or the new, whenever this process dies.
    void replace(const std::filesystem::path& name, const std::string& content) const;

private:
    std::filesystem::path folder_;
    int descriptor_;
};

/// A new folder in `place`, which goes with its owner. If that is killed, the next one made there removes it.
/// Faults throw std::system_error.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const std::filesystem::path& place);
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    int descriptor_ = -1;  ///< holds a lock, which shows that the owner lives
};

}  // namespace tutti::runtime
