#include "ir/members.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tutti::tool {
namespace {

bool is_selector(std::string_view token) {
    return token == "." || token == "->";
}

std::string obstacle_to(MemberUse use, const Field& field) {
    const std::size_t arrow = field.path.find("->");
    if (arrow != std::string::npos) {
        return use == MemberUse::ignored
                   ? ""
                   : fmt::format("lies behind the pointer '{}'; pass that as a parameter of its own",
                                 field.path.substr(0, arrow));
    }
    if (!field.obstacle.empty() || use == MemberUse::ignored) {
        return field.obstacle;
    }
    if (use == MemberUse::operand) {
        return field.operand_obstacle;
    }
    return field.holds_address ? "holds a pointer, and is no operand; make it one first" : "";
}

}  // namespace

std::string member_path(std::string_view text) {
    const std::vector<Token> tokens = tokens_of(text);
    std::string path;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (i % 2 == 0 ? tokens[i].kind != Token::Kind::name : !is_selector(tokens[i].text)) {
            return {};
        }
        path += tokens[i].text;
    }
    return tokens.size() > 1 && tokens.size() % 2 == 1 ? path : "";
}

Written without_blanks_if_member(Written name) {
    const std::string path = member_path(name.text);
    name.text = path.empty() ? name.text : path;
    return name;
}

std::string owner_of(std::string_view member) {
    return std::string(member.substr(0, member.find_first_of(".-")));
}

std::string path_within(std::string_view member) {
    return std::string(member.substr(member.find_first_of(".>") + 1));
}

std::string member_name(const Parameter& owner, const std::string& path) {
    return path.empty() ? owner.name.text : owner.name.text + (owner.type.is_pointer ? "->" : ".") + path;
}

bool is_part_of(std::string_view part, std::string_view whole) {
    return part.starts_with(whole) &&
           (part.size() == whole.size() || part[whole.size()] == '.' || part[whole.size()] == '-');
}

std::vector<Parameter> declared_parameters(const Interface& interface) {
    std::vector<Parameter> declared = interface.parameters;
    std::erase_if(declared, [](const Parameter& parameter) { return parameter.is_member; });
    return declared;
}

std::vector<Parameter> members_of(const Interface& interface) {
    std::vector<Parameter> members = interface.parameters;
    std::erase_if(members, [](const Parameter& parameter) { return !parameter.is_member; });
    return members;
}

bool has_operand_member(const Interface& interface, const std::string& owner) {
    return std::ranges::any_of(interface.parameters, [&](const Parameter& member) {
        return member.is_member && owner_of(member.name.text) == owner &&
               (member.type.is_pointer || !member.extents.empty());
    });
}

std::optional<Naming> parameter_at(const Interface& interface, const std::vector<Token>& tokens,
                                   std::size_t first) {
    const std::string_view before = text_at(tokens, first - 1);
    std::string name(tokens[first].text);
    const std::optional<std::size_t> index = interface.find(name);
    if (!index || is_selector(before) || before == "::" || text_at(tokens, first + 1) == "::") {
        return std::nullopt;
    }
    Naming naming{*index, first};
    for (std::size_t last = first + 2; last < tokens.size() && is_selector(tokens[last - 1].text);
         last += 2) {
        name.append(tokens[last - 1].text).append(tokens[last].text);
        if (const std::optional<std::size_t> member = interface.find(name)) {
            naming = {*member, last};
        }
    }
    return naming;
}

bool check_selection(const Parameter& owner, const Written& member, Diagnostics& diagnostics) {
    const std::string meant = member_name(owner, path_within(member.text));
    if (meant != member.text) {
        diagnostics.error(member.where, fmt::format("'{}' is {} pointer; write '{}'", owner.name.text,
                                                    owner.type.is_pointer ? "a" : "no", meant));
    }
    return meant == member.text;
}

const Field* field_for(const Parameter& owner, const Written& member, MemberUse use,
                       Diagnostics& diagnostics) {
    const std::string path = path_within(member.text);
    const auto field = std::ranges::find(owner.fields, path, &Field::path);
    if (field == owner.fields.end()) {
        Words paths;
        for (const Field& other : owner.fields) {
            paths.push_back(other.path);
        }
        diagnostics.error(member.where,
                          fmt::format("'{}' has no member '{}'{}", owner.name.text, path,
                                      suggestion(path, paths, "name a member of a struct of your own")));
        return nullptr;
    }
    if (const std::string obstacle = obstacle_to(use, *field); !obstacle.empty()) {
        diagnostics.error(member.where, fmt::format("'{}' {}", member.text, obstacle));
        diagnostics.note(field->where, "the member is declared here");
        return nullptr;
    }
    return &*field;
}

}  // namespace tutti::tool
