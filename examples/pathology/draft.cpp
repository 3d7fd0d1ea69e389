#include "draft.hpp"

#include <cerrno>
#include <cstring>
#include <stdexcept>

namespace pathology {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const std::string& path) {
    throw std::runtime_error("cannot write '" + path + "': " + std::strerror(errno));
}

}  // namespace

Draft::Draft(const std::string& path) : final_path_(path), path_(path), file_(nullptr, std::fclose) {
    if (!fs::exists(path) || fs::is_regular_file(path)) {
        final_path_ = fs::is_symlink(path) ? fs::weakly_canonical(path) : final_path_;
        path_ = final_path_.string() + ".partial";
    }
    file_.reset(std::fopen(path_.c_str(), "wb"));
    if (!file_) {
        cannot_write(path);
    }
}

Draft::~Draft() {
    if (std::error_code ignored; !is_kept_ && path_ != final_path_) {
        fs::remove(path_, ignored);
    }
}

void Draft::flush() {
    if (std::fflush(file()) != 0 || std::ferror(file()) != 0) {
        cannot_write(path_);
    }
}

void Draft::publish() {
    flush();
    if (std::fclose(file_.release()) != 0) {
        cannot_write(path_);
    }
    if (path_ != final_path_ && std::rename(path_.c_str(), final_path_.c_str()) != 0) {
        cannot_write(final_path_);
    }
    keep();
}

}  // namespace pathology
