// What a supervisor and the processes that it examines tell each other. It is a file that all of them append
// lines to, so it says what a process was doing however that process ends.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "support/seconds.hpp"

namespace tutti::runtime {

/// What the user asked of training or verification.
struct Terms {
    bool verifies = false;
    bool shadows = false;     ///< on a program's own calls, and not over the ranges
    Seconds budget = 0;       ///< zero for the default
    Seconds time_limit = 10;  ///< a run that overstays its prediction by this much has hung

    Seconds budget_for(std::size_t interfaces) const {
        return budget > 0 ? budget : (verifies && !shadows ? 5.0 : 30.0) * static_cast<double>(interfaces);
    }
};

struct Entry {
    enum class Kind {
        terms,  ///< the first entry; `seconds` is when the supervisor began
        begin,  ///< of a variant's runs, or with no variant of making inputs; `seconds` is when it has hung
        end,
        giving_up,  ///< `text` is why the process is about to exit, in the middle of a variant
        excluded,   ///< `text` is the variant's fault; `seconds` were lost to it
        examined,   ///< one call of a program
        finished,   ///< all of an interface
        failed,     ///< an error has been printed
        unsaved,    ///< a program's models could not be stored in the folder `text`
    };

    Kind kind = Kind::end;
    std::string interface = {};
    std::string variant = {};
    std::string text = {};
    Seconds seconds = 0;
    pid_t process = 0;
    Terms terms = {};
};

class Logbook {
public:
    /// With an empty path, it keeps nothing. Throws std::system_error.
    explicit Logbook(const std::string& path);
    ~Logbook();
    Logbook(const Logbook&) = delete;
    Logbook& operator=(const Logbook&) = delete;

    void write(Entry entry) const;
    /// The entries that earlier calls have not returned.
    std::vector<Entry> read_on();

private:
    int descriptor_ = -1;
    std::string unfinished_line_;
    off_t bytes_read_ = 0;
};

}  // namespace tutti::runtime
