// What a type is made of, for those who must describe it to another language: Fortran, or OpenCL C.
// The job "layouts" is given a source that ends in typedefs named tutti_type_0, tutti_type_1 and so on. It
// answers with "types", an object that has a Layout's members under each of those names.
#pragma once

#include "emit/emit.hpp"

namespace tutti::tool {

struct Layout {
    enum class Kind { unknown, nothing, integer, real, complex, logical, character, pointer, record };

    Kind kind = Kind::unknown;
    std::size_t bytes = 0;
    bool is_signed = false;
    std::string obstacle = {};  ///< why it is unknown, as in "is a union"
    std::string name = {};      ///< of a record
    std::vector<Layout> members = {};

    // Of a member. The rest then describes its elements.
    std::string member_name = {};
    std::vector<std::size_t> lengths = {};  ///< of an array, outermost first
};

/// Known only for the built-in and the standard types.
Layout layout_by_spelling(const std::string& type);

/// The type of a value, or of an operand's elements.
std::string element_of(const Parameter& parameter);

struct TypeQuestion {
    const Interface* interface;
    std::string type;
};

/// What its spelling does not tell, Clang is asked, in the file that declares the interface. That file and
/// its headers become inputs of the plan. `headers` are the generated ones.
std::vector<Layout> layouts_of(const std::vector<TypeQuestion>& questions, Plan& plan, const Files& headers);

/// A declaration that stops the real compiler if it gives the type another size.
std::string size_check(const std::string& type, const Layout& layout, Language language);

}  // namespace tutti::tool
