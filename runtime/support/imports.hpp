// Sends a loaded module's calls of another's functions elsewhere, by changing the addresses that the loader
// gave it.
#pragma once

#include <functional>
#include <string_view>

namespace tutti::runtime {

/// A library calls the functions that it exports as it calls those that it imports.
enum class Callees { foreign, foreign_and_own };

/// `substitute` gets a module's file and the name of a function that it imports, and gives the function to
/// call instead, or null. The program's own imports come first. Nothing happens on a 32-bit machine.
void redirect_imports(Callees callees, bool (*is_of_interest)(std::string_view name),
                      const std::function<void*(std::string_view file, const char* name)>& substitute);

}  // namespace tutti::runtime
