// What `tutti models show` prints: tables of the times that the runtime would predict.
#pragma once

#include <map>

#include "models/collection.hpp"

namespace tutti::tool {

/// Values of sizes, hints and categories, by name. The sizes that it leaves out grow from row to row.
using Context = std::map<std::string, double>;

/// From pieces such as "n=1000". Throws std::invalid_argument.
Context parse_context(const Words& settings);

// Each takes one machine's files, and throws if the context names something that they do not know.

/// A table for each instance and category, from the latest version of each variant.
void print_predictions(const Collection& collection, const Context& context);
void print_links(const Collection& collection, const Context& context);

}  // namespace tutti::tool
