// A file that takes its name only once it is whole, so that a failed run spoils no earlier one's.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace pathology {

class Draft {
public:
    /// Writes to `path`.partial; or straight to a device or a pipe.
    explicit Draft(const std::string& path);
    /// An unfinished draft stays only after keep().
    ~Draft();
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    std::FILE* file() const { return file_.get(); }
    std::string path() const { return path_; }

    /// Throws if anything could not be written.
    void flush();
    void keep() { is_kept_ = true; }
    void publish();

private:
    std::filesystem::path final_path_;
    std::filesystem::path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    bool is_kept_ = false;
};

}  // namespace pathology
