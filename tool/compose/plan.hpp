// An application, worked out so far that emitting it is only a matter of printing.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compose/blocks.hpp"
#include "compose/toolchain.hpp"
#include "ir/component.hpp"
#include "ir/options.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {

/// A function of the author's that the runtime enters, through a trampoline in the unit that defines it.
struct Entry {
    enum class Kind { run, prepare, inputs };

    Kind kind;
    std::string symbol;  ///< the trampoline
    Written function;
    Written interface;
    std::vector<Parameter> parameters;
    std::vector<std::size_t> candidates;  ///< the units that may define it, likeliest first
    bool may_be_in_library = false;
    std::string returns = "void";
    Words template_types = {};  ///< if there are any, the trampoline is a template too
    Words instances = {};
    Path header = {};                     ///< declares the interface, and so its types
    std::vector<Parameter> members = {};  ///< of the structs among its parameters
    std::string definition = {};          ///< of a function that Tutti writes, which precedes the trampoline

    std::size_t unit = 0;
    bool is_mentioned = false;  ///< some candidate names it, or Clang saw it there
};

struct ProjectFile {
    Path path;
    std::string text;
};

/// One run of a compiler: a source, with the trampolines into it appended.
struct Unit {
    std::string name;  ///< unique, and safe in a file name or a make variable
    Path source;
    Location where;
    Language language = Language::cxx;
    Words compiler;
    std::string flags;      ///< for make, as written
    Words include_folders;  ///< those of the flags, made absolute
    bool needs_openmp = false;
    bool is_for_training = false;
    std::vector<ProjectFile> files;  ///< the source, then the project's headers that it includes

    Mentions mentions = {};   ///< in those files
    std::string digest = {};  ///< of their text
    std::string suffix = {};  ///< of its glue file, which tells the compiler the language
    std::string macros = {};  ///< the flags that set its tunables

    /// For a second copy of a source, made for a tunable: what is appended to the symbols of these units.
    std::string symbol_suffix = {};
    std::set<std::size_t> renamed_units = {};

    bool is_edited = false;   ///< its first file's text has a function renamed, and is compiled from a copy
    bool is_dropped = false;  ///< only variants that never win needed it
};

/// One run of a Fortran compiler.
struct FortranUnit {
    std::string name;
    Path source;
    Location where;
    Words compiler;
    std::string flags = {};
    Words include_folders = {};
    std::set<Path> files = {};  ///< the source, and what it includes
    Words follows = {};         ///< the units whose modules it uses
};

struct Link {
    Words compiler;
    std::string flags;
    std::string training_flags;
    Words library_folders;  ///< those of the flags, made absolute
    Words libraries;        ///< what the variants' targets and languages need
};

/// What is known of a variant once its code has been read.
struct Identity {
    std::string fingerprint;
    std::string kernel_source;
    std::string kernel_macros;
    bool uses_nvcc = false;
    Words open_units;  ///< those whose flags name variables of make
};

/// A file of models that goes into the program. Links have no names.
struct BuiltIn {
    std::string interface;  ///< with a template's arguments
    std::string variant;
    std::string fingerprint;
    std::string text;
};

struct Plan {
    Application application;
    Options options;
    Toolchain toolchain;
    Path folder;  ///< where the generated files go, and make runs
    std::vector<Unit> units;
    std::vector<Entry> entries;
    Code fortran_shims;  ///< where Fortran's way into described interfaces is compiled
    std::vector<FortranUnit> fortran_units;
    Link link;
    std::map<Language, Command> own_commands;    ///< in a library, for the sources that are generated
    std::map<std::string, Identity> identities;  ///< by the symbol of the variant's trampoline
    std::map<std::string, Blocks> blocks;        ///< by interface, for those that are partitioned
    std::set<Path> inputs;                       ///< files whose change calls for composing again
    std::vector<BuiltIn> built_in;
    std::string built_in_platform;  ///< the rates of the description that was named; or empty
    std::set<Path> model_inputs;    ///< likewise: files, and the folders where more may arrive
    std::vector<Variant> dropped;   ///< losers, whose code may remain in a source that they share

    /// Otherwise a component is only checked.
    /// The name of the program, or of the library.
    std::string product() const { return options.library ? options.library->name : application.program.text; }
    bool is_for_cmake() const { return options.library && options.library->is_for_cmake; }
    bool is_built() const { return application.program || options.library; }
};

std::string run_symbol(const Interface& interface, const Variant& variant);
std::string prepare_symbol(const Interface& interface, const Variant& variant);
std::string rehearse_symbol(const Interface& interface);

/// The variant's own function or its `prepare`, not yet placed in a unit.
Entry entry_of(const Interface& interface, const Variant& variant, Entry::Kind kind);

bool has_target(const Application& application, Target target);
bool uses_cxx(const Application& application);

/// Why no variant for it can be built here; empty if one can.
std::string obstacle_to(Target target, const Toolchain& toolchain);

/// Why it could never run on the platform that the options name; empty if it could, or if they name none.
std::string obstacle_on_platform(const Variant& variant, const Options& options);

/// For that platform's GPUs; or empty.
std::string nvcc_flags_for_platform(const Options& options);

/// Whether its wrapper compiles with nothing declared before it.
bool is_self_contained(const Interface& interface);

/// The entry's header if its unit lacks a type from there, or else null.
const Path* header_needed_by(const Entry& entry, const Unit& unit);

/// Such as "-DBLOCK=64".
std::string macro_flags(const std::vector<Setting>& settings);

/// The file that wrappers include for a template, or null.
const Source* included_source(const Variant& variant);

/// Otherwise a CUDA template that is compiled with its callers is never compiled.
bool nvcc_compiles_a_caller(const Application& application);

/// The names of those that the program needs, itself or through its variants.
std::set<std::string> required_interfaces(const Application& application);

/// Fills in the unit's files, mentions and digest. `output` is the folder of the generated files.
void read_files(Unit& unit, const Path& output);

Mention mention_in(const Unit& unit, const std::string& name);

// Steps of the stages below.

void check_name(const Written& name, std::string_view owner, Diagnostics& diagnostics);

/// Likewise for a name that may have namespaces.
void check_function_name(const Written& name, std::string_view owner, Diagnostics& diagnostics);

/// Also reports a name that is given twice.
void check_names(const std::vector<Written>& names, std::string_view owner, Diagnostics& diagnostics);

/// Reports it if the interface has no such parameter.
Parameter* parameter_named(Interface& interface, const Written& name, Diagnostics& diagnostics);

/// Gives the author's own definition of a declared interface a variant's name.
void rename_originals(Interface& interface, Diagnostics& diagnostics);
void apply_renamings(Plan& plan, Diagnostics& diagnostics);

void check_splitting(Interface& interface, Diagnostics& diagnostics);
void settle_members(Interface& interface, Diagnostics& diagnostics);
void settle_parameters(Interface& interface, Diagnostics& diagnostics);
void place_templates(Interface& interface, Diagnostics& diagnostics);
void expand_variants(Interface& interface, const Options& options, Diagnostics& diagnostics);
void check_for_cycles(const Application& application, Diagnostics& diagnostics);

/// Any C++ source may include a template, and then needs its include folders, and perhaps OpenMP.
void prepare_includers(Plan& plan, Diagnostics& diagnostics);

/// If the variant's source spells a type otherwise, its trampoline goes where the descriptor's name is known.
/// The function is then called through a prototype, and in C++ a mismatch cannot link.
void move_to_where_types_are(Plan& plan, Entry& entry);

// The stages, in order.

/// Settles access modes, roles and extents, expands tunables, and reports what contradicts itself.
void validate(Application& application, const Options& options, Diagnostics& diagnostics);

void refuse_pointer_as_count(const Written& extent, Diagnostics& diagnostics);

/// Works out the blocks of each partitioned interface.
void cut_into_blocks(Plan& plan, Diagnostics& diagnostics);

/// Drops the variants that are switched off or that cannot be built here.
void narrow(Plan& plan, Diagnostics& diagnostics);

/// Groups sources into units, works out the link, and lists the entries.
void form_units(Plan& plan, Diagnostics& diagnostics);

/// The system's headers declare functions, and macros in capitals, without a word in the project's files.
bool may_be_the_systems(const std::string& name, const std::string& expression);

/// Refuses a name in an expression that no source declares, if it is nearly a parameter's, or is a member's.
void check_foreign_names(const Plan& plan, Diagnostics& diagnostics);

/// Fills in each variant's `lent_settings`, before any variant is left out.
void lend_tunables(Application& application);

/// The variant's own, and those of the lent ones that cannot affect its kernel.
std::string macros_for_kernels(const Variant& variant, std::string_view source);

/// Refuses a tunable that its source overrides, and warns of one that it never uses.
void check_tunables(const Plan& plan, Diagnostics& diagnostics);

/// Finds the unit of each entry from the sources' text. Clang, where present, then confirms or corrects it.
void place_by_text(Plan& plan);

/// Compares the members that are named with what Clang has seen. A pointer that nothing names is refused if
/// it could reach a device, and otherwise makes calls block.
void check_pointers(Application& application, Diagnostics& diagnostics);

/// Computes fingerprints and gathers kernel sources.
void identify_variants(Plan& plan);

void build_in_platform(Plan& plan, Diagnostics& diagnostics);

}  // namespace tutti::tool
