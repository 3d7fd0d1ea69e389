#include "tune/logbook.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include <array>
#include <system_error>

namespace tutti::runtime {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Terms, verifies, shadows, budget, time_limit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Entry, kind, interface, variant, text, seconds, process, terms)

Logbook::Logbook(const std::string& path) {
    descriptor_ = path.empty() ? -1 : open(path.c_str(), O_RDWR | O_APPEND | O_CLOEXEC);
    if (!path.empty() && descriptor_ < 0) {
        throw std::system_error(errno, std::generic_category(), path);
    }
}

Logbook::~Logbook() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

void Logbook::write(Entry entry) const {
    if (descriptor_ < 0) {
        return;
    }
    entry.process = getpid();
    const std::string line =
        nlohmann::json(entry).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
    if (::write(descriptor_, line.data(), line.size()) != std::ssize(line)) {
        throw std::system_error(errno, std::generic_category(), "writing to the supervisor");
    }
}

std::vector<Entry> Logbook::read_on() {
    std::vector<Entry> entries;
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = pread(descriptor_, block.data(), block.size(), bytes_read_)) > 0;) {
        bytes_read_ += count;
        unfinished_line_.append(block.data(), static_cast<std::size_t>(count));
        for (std::size_t end = 0; (end = unfinished_line_.find('\n')) != std::string::npos;) {
            entries.push_back(nlohmann::json::parse(unfinished_line_.substr(0, end)));
            unfinished_line_.erase(0, end + 1);
        }
    }
    return entries;
}

}  // namespace tutti::runtime
