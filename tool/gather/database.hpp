// compile_commands.json: how a build compiles each source.
#pragma once

#include "ir/component.hpp"

namespace tutti::tool {

/// A command without its input, its outputs and its dependency files. Its folders are absolute.
struct Compilation {
    Path file;
    Language language = Language::cxx;
    Words compiler;
    Words flags;
};

/// With an `object_folder`, only the commands whose output lies there. A malformed file is thrown.
std::vector<Compilation> read_database(const Path& file, const std::string& object_folder = {});

/// The database in one of the file's parent folders, or in a `build` folder there; or an empty path.
Path database_near(const Path& source);

}  // namespace tutti::tool
