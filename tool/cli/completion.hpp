// Shell completion. The scripts ask `tutti --complete WORD...`, so they cannot fall behind the options.
#pragma once

#include "base/text.hpp"

namespace CLI {
class App;
}

namespace tutti::tool {

/// What the last word, which may be empty, could become: one a line, and nothing where a file is wanted.
void print_completions(const CLI::App& app, const Words& words);

void print_completion_script(const std::string& shell);

}  // namespace tutti::tool
