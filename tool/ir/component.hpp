// What front ends fill in and later stages read: plain values, each with the place where it was written.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"
#include "base/system.hpp"
#include "ir/syntax.hpp"

namespace tutti::tool {

/// Something that the author wrote. If it is empty, `where` is where it could have stood.
struct Written {
    std::string text;
    Location where;

    explicit operator bool() const { return !text.empty(); }
};

enum class Target { cpu, openmp, cuda, opencl };

/// Validation settles `unstated`, and makes `value` of every parameter that is no operand.
enum class Access { unstated, value, read, readwrite, overwrite };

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

struct Parameter {
    enum class Role { plain, csr_offsets, csr_columns, csr_first, row_width };

    Written name;
    Type type;
    Access access = Access::unstated;
    Location access_where;
    std::vector<Written> extents;  ///< none for one element, one for a vector, two for a matrix
    Written row_width;
    std::optional<Csr> csr;
    std::optional<Range> range;

    // What other parameters say of this one. Validation fills these in.
    Role role = Role::plain;
    std::size_t matrix = 0;  ///< for a row width, the index of its matrix
    int csr_first = 0;       ///< for CSR indices, their base in training

    bool is_operand() const { return access != Access::value; }
};

struct Command {
    Written compiler;
    Written flags;
};

struct Source {
    Path file;
    Location where;
    bool is_compiled = false;
    Command command;       ///< with no compiler, the suffix chooses one
    std::size_t unit = 0;  ///< if compiled: its index among the plan's units, once those are formed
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

struct Variant {
    Written name;
    Target target = Target::cpu;
    Code code;
    bool is_defined_elsewhere = false;  ///< the program supplies the function
    Written prepare;
    std::vector<Written> prepare_inputs;
    Written is_async;  ///< empty for no
    OpenclNames opencl;
};

struct Interface {
    Written name;
    std::vector<Parameter> parameters;
    Written inputs;
    Code training_code;
    std::vector<Target> disabled_targets;
    std::vector<Variant> variants;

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
    Path main_descriptor;
    Written program;  ///< empty where a component is checked by itself
    Code code;
    std::vector<Interface> interfaces;
    std::vector<Path> descriptors;      ///< every file that was read
    std::vector<Path> variant_folders;  ///< a descriptor put into one of these joins the application
};

}  // namespace tutti::tool
