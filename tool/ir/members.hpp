// Members of structs as parameters. They follow an interface's declared parameters, under names such as
// "s.grid" and "a->values", so whatever can name a parameter can name them.
#pragma once

#include "ir/component.hpp"

namespace tutti::tool {

/// Without blanks, if the text is a name and members selected from it; otherwise empty.
std::string member_path(std::string_view text);
Written without_blanks_if_member(Written name);

/// Of "a->mesh.x": "a", then "mesh.x".
std::string owner_of(std::string_view member);
std::string path_within(std::string_view member);

/// The opposite, with the sign that suits the owner's type.
std::string member_name(const Parameter& owner, const std::string& path);

/// Whether `part` is `whole`, or lies within or behind it.
bool is_part_of(std::string_view part, std::string_view whole);

/// Those that callers pass, and the others.
std::vector<Parameter> declared_parameters(const Interface& interface);
std::vector<Parameter> members_of(const Interface& interface);

/// Whether a member of the parameter of this name is an operand. It holds before validation too.
bool has_operand_member(const Interface& interface, const std::string& owner);

struct Naming {
    std::size_t parameter;
    std::size_t last_token;
};

/// The parameter, or else the innermost member among the parameters, whose name begins at tokens[first].
std::optional<Naming> parameter_at(const Interface& interface, const std::vector<Token>& tokens,
                                   std::size_t first);

enum class MemberUse { operand, value, ignored };

/// Whether the name selects from this owner with the right sign. If not, that is reported.
bool check_selection(const Parameter& owner, const Written& member, Diagnostics& diagnostics);

/// What Clang has seen of a member. Null, once it has been reported that there is none or that it does not
/// suit.
const Field* field_for(const Parameter& owner, const Written& member, MemberUse use,
                       Diagnostics& diagnostics);

}  // namespace tutti::tool
