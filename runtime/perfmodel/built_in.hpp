// Models that were built into the program. They lie under the store's, and show through its gaps.
#pragma once

#include <optional>
#include <span>

#include "perfmodel/document.hpp"
#include "tutti/glue.h"

namespace tutti::runtime {

/// The files must last as long as the process. Each is parsed when it is needed.
void register_built_in(std::span<const tutti_models> files);
bool has_built_in_models();

/// Flags given to make are no part of the match: a model for other flags is a better start than none.
std::optional<Document> built_in_for(const Subject& subject);

/// Adds, as already saved, the cells that `own` has nothing for. Each of `devices` takes the models of its
/// own name, or else those of another device of its kind.
void fill_gaps(Document& own, const Document& built_in, const std::vector<std::string>& devices);

/// "host", "cuda" or "opencl", from a name such as "cuda: NVIDIA H100".
std::string kind_of_device(const std::string& device);

}  // namespace tutti::runtime
