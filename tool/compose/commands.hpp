// What can be told from a compiler's name and flags without running it.
#pragma once

#include "compose/plan.hpp"

namespace tutti::tool {

/// The words that start the compiler. With none named, make's $(CC), $(CXX) or $(NVCC), by the suffix.
Words compiler_of(const Source& source, const Code& code);
Words command_words(const Written& compiler, const Code& code);

/// Begins with a make variable, such as those above, and so stands in a makefile as it is.
bool is_compiler_variable(const std::string& word);
bool is_installed(const Words& compiler);
bool is_nvcc(const Words& compiler);
bool is_cxx_driver(const Words& compiler);

/// Those that a wrapper such as mpicc adds by itself; none for another compiler. The environment may name it.
Words mpi_include_folders(const Words& compiler);

Language language_of(const Path& file, const Words& compiler, const std::string& flags);
Language language_of(const Source& source, const Code& code);

/// A source with nothing of the author's, for glue that needs no type of theirs.
Source bare_source(const Plan& plan, Language language);

bool enables_openmp(const std::string& flags);

/// Words as flags, which make and the shell will both leave as they are.
std::string as_flags(const Words& words);

/// The values of an option such as -I, whether joined to it or not.
Words option_values(const std::string& flags, std::string_view option);

/// The folders that `options` name, where they exist, resolved as the code's other paths are.
Words folders_in(const std::string& flags, const Words& options, const Code& code);
Words include_folders_of(const Source& source, const Code& code);

}  // namespace tutti::tool
