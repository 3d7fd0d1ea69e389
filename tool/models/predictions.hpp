// What `tutti models show` prints: tables of the times that the runtime would predict.
#pragma once

#include "models/collection.hpp"
#include "models/context.hpp"
#include "probe/description.hpp"

namespace tutti::tool {

// Each takes one machine's files, and throws if the context names something that they do not know.

/// A table for each instance and category, from the latest version of each variant.
void print_predictions(const Collection& collection, const Context& context,
                       const std::optional<runtime::Description>& platform);
void print_links(const Collection& collection, const Context& context);

}  // namespace tutti::tool
