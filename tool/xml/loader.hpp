// Follows descriptors from file to file: a program, the interfaces that it requires, and their variants.
#pragma once

#include <functional>

#include "ir/component.hpp"
#include "ir/options.hpp"

namespace tutti::tool {

/// What another front end has to say, once the program's sources are known.
struct Additions {
    std::vector<Written> wanted;  ///< interfaces that only descriptors can supply
    Words extended;               ///< those of them that it has variants for
    Words variants;               ///< the names of all that it has, in lower case
    Words foreign;                ///< interfaces that another library supplies
};

/// It may add interfaces to the application, which descriptors can then require and give variants to.
using OtherFrontEnd = std::function<Additions(Application&)>;

/// Reads the descriptors among `files`, and those that they lead to. A part that has a fault is left out.
/// With `wants_program`, a lone descriptor must be a program's.
Application load(const std::vector<Path>& files, bool wants_program, Diagnostics& diagnostics,
                 const Options& options = {}, const OtherFrontEnd& other = {});

}  // namespace tutti::tool
