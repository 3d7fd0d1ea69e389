// A JSON array that goes to a file as it grows, one event a line. It is whole after each write.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "support/seconds.hpp"

namespace tutti::runtime {

class TraceFile {
public:
    /// Perfetto's page can open little more.
    static constexpr std::uint64_t usual_limit_bytes = std::uint64_t{1} << 30U;

    /// Goes on where this process left that file, or else empties it. If another process is writing it, this
    /// one's number is put into the name. Throws a tutti::Error.
    explicit TraceFile(const std::filesystem::path& wanted, std::uint64_t limit_bytes = usual_limit_bytes);

    bool is_new() const { return is_new_; }
    /// When this process began the file.
    Seconds origin() const;

    /// Past the limit, or once writing has failed, the event is only counted.
    void add(std::string_view event);
    std::uint64_t dropped_events() const;
    void flush();
    /// Going on would take that event away again.
    void end_with(std::string_view event);

private:
    struct Opened;
    static Opened& open(const std::filesystem::path& wanted);
    bool write(std::string_view text) const;
    bool write_and_cut(std::string_view text) const;
    void give_up();

    Opened& file_;
    std::uint64_t limit_bytes_;
    bool is_new_;
    std::string buffer_;
    std::uint64_t buffered_events_ = 0;
};

/// "trace.json" and "rank1" make "trace.rank1.json".
std::filesystem::path tagged(const std::filesystem::path& path, const std::string& tag);

}  // namespace tutti::runtime
