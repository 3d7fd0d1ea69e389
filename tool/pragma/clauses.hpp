// A function and the clauses of the pragmas before it, to ir.
#pragma once

#include "pragma/lines.hpp"
#include "pragma/outline.hpp"

namespace tutti::tool {

struct Annotation {
    const DeclaredFunction* function = nullptr;
    std::vector<Clause> clauses;  ///< of all its pragmas of one kind; the first names that kind
    Constants constants;
};

/// What the declaration alone says: all but extents and access modes. An obstacle is reported.
std::optional<Interface> interface_declared_by(const DeclaredFunction& function, const Reading& reading,
                                               const Path& file, Diagnostics& diagnostics);

/// Nothing, once a fault has been reported.
std::optional<Interface> read_interface(const Annotation& annotation, const Reading& reading,
                                        const Path& file, Diagnostics& diagnostics);

struct AnnotatedVariant {
    Variant variant;   ///< its code has the link flags and the kernel files that it names, and nothing else
    Written provides;  ///< as it is written
    Words parameters;  ///< its own names for them
    Path file;
    bool is_definition = false;
};

std::optional<AnnotatedVariant> read_variant(const Annotation& annotation, const Path& file,
                                             Diagnostics& diagnostics);

/// By its `target` clause, or else its file's suffix.
std::optional<Target> target_of(const std::vector<Clause>& clauses, const Path& file);

/// Reports clauses that are too long together. They are then not worth reading.
bool is_within_limit(const std::vector<Clause>& clauses, Diagnostics& diagnostics);

/// Reports a clause that is none of these, lacks its brackets, or is repeated though it is not among
/// `repeatable`.
void check_clauses(const Annotation& annotation, const Words& single, const Words& repeatable,
                   Diagnostics& diagnostics);

/// Replaces the macros and constants in an expression, but for the names in `kept`.
std::string with_constants(std::string expression, const Constants& constants, const Words& kept = {});

}  // namespace tutti::tool
