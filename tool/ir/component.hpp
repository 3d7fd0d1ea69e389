// What front ends fill in and later stages read: plain values, each with the place where it was written.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/system.hpp"
#include "ir/syntax.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {

/// Something that the author wrote. If it is empty, `where` is where it could have stood.
struct Written {
    std::string text;
    Location where;

    explicit operator bool() const { return !text.empty(); }
};

inline Words texts_of(const std::vector<Written>& items) {
    Words texts;
    texts.reserve(items.size());
    for (const Written& item : items) {
        texts.push_back(item.text);
    }
    return texts;
}

enum class Target { cpu, openmp, cuda, opencl };

enum class Language { c, cxx, cuda };

/// Validation settles `unstated`, and makes `value` of every parameter that is no operand.
enum class Access { unstated, value, read, readwrite, overwrite };

/// A parameter that is declared as a container has the type of a pointer to its elements.
enum class Container { none, vector, matrix, scalar };

struct Range {
    double low = 0;
    double high = 0;
    double step = 0;  ///< zero allows any real value
    Location where;
};

/// Stands on the values of a sparse matrix, and names its other parts.
struct Csr {
    Written rows;
    Written offsets;
    Written columns;
    Written first;
};

/// What Clang has seen in a parameter's type: the whole, whose path is empty, or a member at any depth.
struct Field {
    std::string path;  ///< such as "mesh.x", or "cells->name" for the elements behind a pointer
    std::string type;  ///< empty for the whole
    Location where;
    bool holds_address = false;    ///< itself, and not by members that are listed too
    std::string obstacle;          ///< why no clause can name it, with the remedy
    std::string operand_obstacle;  ///< why it can be no operand
    bool is_flexible = false;      ///< an array that goes on beyond the end of its struct
    /// Of a whole that is only floats or only doubles: the way to each member's first, such as ".place[0]".
    Words real_paths = {};
    std::size_t real_count = 0;
};

struct Parameter {
    enum class Role { plain, csr_offsets, csr_columns, csr_first, row_width };
    /// A struct whose members are named is a value, even behind a pointer, and a variant gets a copy.
    enum class Copy { none, discarded, returned };

    Written name;
    Type type;
    Access access = Access::unstated;
    Location access_where;
    bool is_output = false;  ///< PEPPHER's `write`: `readwrite`, but first to lead a partition
    Container container = Container::none;
    /// None for one element, one for a vector, two for a matrix. Validation folds three into two, and gives a
    /// container that has none its own.
    std::vector<Written> extents;
    Written planes;                  ///< the first of three extents, once they are folded
    std::vector<Written> partition;  ///< a block size for each extent: an expression, "*" or "?"
    Written row_width;
    std::optional<Csr> csr;
    std::optional<Range> range;
    bool is_member = false;            ///< of a declared parameter; see ir/members.hpp
    std::vector<Field> fields;         ///< none for a number, or without Clang
    bool has_doubtful_fields = false;  ///< Clang may have lacked some of the build's macros

    // What other parameters say of this one. Validation fills these in.
    Role role = Role::plain;
    std::size_t matrix = 0;  ///< for a row width, the index of its matrix
    int csr_first = 0;       ///< for CSR indices, their base in training
    Copy copy = Copy::none;
    Words zeroed;  ///< the members that are ignored, in a struct that is copied

    bool has_own_shape = false;  ///< a container whose extents are whatever it holds

    bool is_operand() const { return access != Access::value; }
    bool is_plain_operand() const { return is_operand() && container == Container::none; }
};

struct Command {
    Written compiler;
    Written flags;
};

struct Source {
    Path file;
    Location where;
    bool is_compiled = false;
    Command command;               ///< with no compiler, the suffix chooses one
    std::size_t unit = 0;          ///< if compiled: its index among the plan's units, once those are formed
    std::string glue_suffix = {};  ///< for a header that is compiled: that of its language
    bool has_build_flags = false;

    Path name_for_compiler() const {
        return glue_suffix.empty() ? file : Path(file).replace_extension(glue_suffix);
    }
};

/// The files of a program, of a variant or of an interface's training code.
struct Code {
    std::vector<Source> sources;
    Command link;
    std::vector<Path> search_folders;  ///< where relative paths in flags start from, in order
};

/// PEPPHER's convention: a kernel, and globals that hold the OpenCL objects while the variant runs.
struct OpenclNames {
    Written kernel;
    Written program_global;
    Written kernel_global;
    Written queue_global;
};

/// An OpenCL variant that is only a kernel, for which Tutti writes the host function.
struct Launch {
    Written kernel;
    Written items;   ///< up to three expressions, with commas between
    Written group;   ///< likewise; empty leaves it to the driver
    Written locals;  ///< the lengths of the kernel's __local parameters, as in "sums[BLOCK]"

    /// Composition fills this in: what follows the kernel's source, about types that only its compiler knows.
    std::string type_checks = {};

    explicit operator bool() const { return items || group || locals; }
};

/// Of the values of one variant's tunables. Each is compiled and trained.
constexpr std::size_t most_combinations = 256;

struct Tunable {
    Written name;
    Words values;
};

/// One value of a tunable.
struct Setting {
    std::string name;
    std::string value;
};

struct Variant {
    Written name;  ///< with its namespaces
    Target target = Target::cpu;
    Code code;
    bool is_defined_elsewhere = false;  ///< the program supplies the function
    Written prepare;
    std::vector<Written> prepare_inputs;
    Written is_async;  ///< empty for no
    OpenclNames opencl;
    Launch launch;
    Written is_template;               ///< empty for no
    std::vector<Written> constraints;  ///< expressions, all of which must hold
    std::vector<Tunable> tunables;
    std::vector<Written> requirements;  ///< the interfaces that it calls

    // Composition fills these in.
    std::string title;              ///< its name without namespaces, unless only those tell it from another
    std::vector<Setting> settings;  ///< one for each tunable
    std::vector<Setting> lent_settings;    ///< of other variants with the same kernel files
    std::size_t combination = 0;           ///< which of the tunables' combinations that is, from 1
    std::vector<Written> call_conditions;  ///< the constraints in C: those that the wrapper evaluates
    Words platform_conditions;             ///< and those that only ask about the machine
    bool is_included = false;              ///< a template that is compiled with its callers

    /// As the runtime knows it, such as "blur_cuda:BLOCK=64".
    std::string label() const {
        std::string text = title.empty() ? unqualified(name.text) : title;
        for (const Setting& setting : settings) {
            text += ":" + setting.name + "=" + setting.value;
        }
        return text;
    }
};

/// A number that a call's time depends on, beyond the extents.
struct Feature {
    Written name;
    Written expression;
};

enum class Axis { rows, cols, csr_rows };

/// An operand that has something for each item of a split.
struct Share {
    std::size_t operand = 0;
    Axis axis = Axis::cols;
    bool has_surplus = false;          ///< as in x[n + 1]
    std::optional<std::size_t> count;  ///< the parameter that counts a sparse matrix's entries
};

struct Fold {
    std::size_t operand = 0;
    std::string operation;  ///< "+", "min" or "max"
};

/// What a cost calls its item.
constexpr const char* cost_index = "i";

/// How a call may be cut. The two lists hold items such as "x: 1" and "+: s".
struct Splitting {
    Written extent;
    std::vector<Written> halos;
    std::vector<Written> reductions;
    Written cost;

    // Validation fills these in.
    std::vector<Share> shares = {};
    std::vector<Fold> folds = {};
    std::vector<Written> widths = {};  ///< of the halos that are neither none nor all
};

/// The author's own definition of an interface, which is compiled under a variant's name.
struct Renaming {
    Path file;
    Written function;
    std::string replacement;
};

/// A file of the author's that declares an interface. Its wrapper is then the definition of that function.
struct Declaration {
    Path file;
    Location where;
    bool is_c = false;  ///< whether the file can be read as that language
    bool is_cxx = false;
    bool has_c_linkage = false;  ///< in C++
    bool is_noexcept = false;

    // Composition fills these in.
    Code code = {};  ///< the file, once for each language whose callers need a definition
    std::vector<Renaming> renamings = {};
};

struct Interface {
    Written name;  ///< with its namespaces
    std::optional<Declaration> declaration;
    std::vector<Parameter> parameters;
    std::optional<Type> returns;
    Location returns_where;
    std::vector<Written> template_types;
    std::vector<Written> instances;  ///< each a list of types, as in "float, int"
    std::vector<Feature> features;
    Written flops;
    Written tolerance;
    Splitting splitting;
    Written inputs;
    Code training_code;
    std::vector<Target> disabled_targets;
    std::vector<Variant> variants;
    std::vector<Written> ignored;  ///< members whose pointers no variant follows
    bool is_blocking = false;      ///< variants may follow pointers that are no operands, or write globals
    Written device_variant;        ///< one that is enabled, whether or not it can be built here

    std::string identifier() const { return flattened(name.text); }
    bool is_template() const { return !template_types.empty(); }
    bool has_containers() const {
        return std::ranges::any_of(parameters,
                                   [](const Parameter& one) { return one.container != Container::none; });
    }
    std::string return_type() const { return returns ? returns->spelling() : "void"; }

    /// The index of the parameter with this name.
    std::optional<std::size_t> find(std::string_view parameter) const {
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (parameters[i].name.text == parameter) {
                return i;
            }
        }
        return std::nullopt;
    }
};

struct Application {
    Path main_descriptor;     ///< or else the first source
    std::vector<Path> roots;  ///< the files that were named
    Written program;          ///< empty for a library, and where a component is checked by itself
    Code code;
    std::vector<Source> fortran_sources;  ///< the program's, which are not among those of `code`
    std::vector<Written> requirements;    ///< the interfaces that the program calls
    std::vector<Interface> interfaces;
    std::vector<Path> descriptors;      ///< every file that was read
    std::vector<Path> variant_folders;  ///< a descriptor put into one of these joins the application
};

}  // namespace tutti::tool
