// What Clang has seen in one file: its functions, and the pragmas that the preprocessor let through.
#pragma once

#include <map>

#include "compose/plan.hpp"

namespace tutti::tool {

struct DeclaredParameter {
    Written name;
    std::string type;      ///< with its namespaces; an array, or a typedef of a pointer, as a pointer
    std::string length;    ///< of an array, as it is written
    std::string obstacle;  ///< why no interface can have it, with the remedy
    std::vector<Field> fields;
};

struct DeclaredFunction {
    Written name;  ///< with its namespaces
    std::string returns;
    Words template_types;
    std::vector<DeclaredParameter> parameters;
    std::string obstacle;            ///< why it can be neither an interface nor a variant
    std::string interface_obstacle;  ///< why it cannot be an interface
    bool is_definition = false;
    bool is_valid = false;
    bool has_c_linkage = false;
    bool is_noexcept = false;
};

/// The texts of macros and the values of constants, by name. One may name another.
using Constants = std::map<std::string, std::string>;

struct Outline {
    std::shared_ptr<const SourceText> source;
    Language language = Language::cxx;
    std::vector<DeclaredFunction> functions = {};   ///< in the order of their places
    std::map<std::size_t, Constants> pragmas = {};  ///< by offset, with what their names stand for
    std::vector<Written> errors = {};               ///< Clang's first few
    bool is_cut_short = false;                      ///< by an error, such as a missing header
};

struct OutlineQuestion {
    std::shared_ptr<const SourceText> source;
    Unit unit;  ///< with its files read
};

/// Asks tutti-clang, whose absence is thrown. `cache` holds earlier answers, and keeps those that were used.
std::vector<Outline> outlines_of(const std::vector<OutlineQuestion>& questions, const Plan& plan,
                                 std::string& cache);

/// A ".h" file is asked about as C and as C++. This picks from the answers about one file.
struct Reading {
    const Outline* outline = nullptr;
    const Outline* as_cxx = nullptr;  ///< null unless it can be read so
    bool is_c = false;
};
Reading reading_of(const std::vector<Outline>& outlines, const SourceText& source);

/// As errors of ours.
void report_errors(const Outline& outline, Diagnostics& diagnostics);

}  // namespace tutti::tool
