// The flags that the surrounding build gives a source: from a compilation database, and the command line.
#pragma once

#include "gather/database.hpp"
#include "ir/options.hpp"

namespace tutti::tool {

class BuildFlags {
public:
    /// `folder` is where compose writes. Unless the options name a database, one near the sources serves if
    /// it lists any of them.
    BuildFlags(const Options& options, Path folder, const std::vector<Path>& sources);

    /// A file that the database lacks, such as a header, gets the command of the nearest that it has.
    Command command_for(const Path& file, Language language) const;

    /// A header as a source of that language. It keeps the folders and macros of the command that it has.
    Source header_as(Language language, Source header) const;

    /// Puts the build's flags before those that a descriptor gave, and supplies the compiler if it named
    /// none. `is_cuda_template` code goes to nvcc whatever its suffix.
    void lay_under(Code& code, bool is_cuda_template = false) const;

    bool compiles(Language language) const;
    Words include_folders() const;
    const Path& database() const { return database_; }

private:
    const Compilation* nearest(const Path& file, std::optional<Language> language) const;
    Words flags_for(const Path& file, Language language, bool has_other_compiler) const;

    const Options& options_;
    Path folder_;
    Path database_;
    std::vector<Compilation> compilations_;
};

}  // namespace tutti::tool
