// A plan to text. Nothing here touches the disk until write_files(), so a failed run leaves no trace.
#pragma once

#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "compose/plan.hpp"

namespace tutti::tool {

/// Texts by their path under the output folder.
using Files = std::map<std::string, std::string>;

constexpr std::string_view glue_folder = "tutti-glue";

/// In the glue folder: each interface of the composition, and the file that describes it.
constexpr std::string_view interface_list = "interfaces.list";
void emit_interface_list(const Plan& plan, Files& files);
/// Empty if nothing has been composed in that folder.
std::map<std::string, Path> interfaces_composed_in(const Path& folder);

/// What programs include. These do not depend on where functions are defined, so Clang can be given them.
void emit_headers(const Plan& plan, Files& files);
void emit_support_header(Files& files);

void emit_units(const Plan& plan, Files& files);
void emit_tables(const Plan& plan, Files& files);
void emit_trainer(const Plan& plan, Files& files);
void emit_makefile(const Plan& plan, Files& files, Diagnostics& diagnostics);

/// In the glue folder: what the makefile of a library makes, for the library and for its trainer.
constexpr std::string_view library_goal = "tutti-library";
constexpr std::string_view trainer_goal = "tutti-training";

/// The rules that merge a library's objects, and write down the flags that link them.
std::string merging_rule(const Plan& plan, std::string_view goal, const std::string& objects,
                         const std::string& link_flags);

/// A source that shows a library's trainer the wrappers; returns its suffix.
std::string emit_rehearsals(const Plan& plan, Files& files);

/// The part of the tables that holds and registers the built-in models; empty if there are none.
std::string models_table(const Plan& plan);
std::string platform_table(const Plan& plan);

/// Reports every file of the user's that writing or building in the plan's folder would overwrite or hide.
void check_destination(const Plan& plan, const Files& files, Diagnostics& diagnostics);

/// Writes the files whose text has changed, and removes generated ones that are no longer wanted.
void write_files(const Path& folder, const Files& files);

/// Whether that text is of a makefile that composes with --models.
bool builds_in_models(const std::string& makefile);
/// Puts an earlier makefile back, which will compose again with its own options when it is next used.
void restore_makefile(const Path& folder, const std::string& makefile);

std::string in_glue_folder(std::string_view name);
std::string wrapper_file(const std::string& interface, const Options& options);
std::string include_line(const Path& source, const Path& includers_folder);
std::string glue_file(const Unit& unit);
std::string table_symbol(const Interface& interface, const Options& options);

/// Includes a file of the author's from `folder`, unless glue has done so already.
std::string include_once(const Plan& plan, const Path& file, const Path& folder);

/// `text` inside the namespaces of that qualified name.
std::string in_scope_of(const std::string& name, const std::string& text);

/// Replaces each @name@ in a fragment. What is put in is never searched again.
using Blanks = std::initializer_list<std::pair<std::string_view, std::string>>;
std::string fill(std::string_view fragment, Blanks blanks);

/// `body` under the comment that marks a C or C++ file as generated.
std::string marked(std::string_view body);

/// A C string literal, broken into indented pieces after each line of the text.
std::string c_string(std::string_view text);

/// One word of a command in a makefile, which make and the shell will both leave as it is.
std::string make_word(std::string_view word);

/// A file's name in a rule. Make has no spelling for some, which is_nameable_in_make() tells.
std::string make_name(std::string_view path);
bool is_nameable_in_make(std::string_view path);

}  // namespace tutti::tool
