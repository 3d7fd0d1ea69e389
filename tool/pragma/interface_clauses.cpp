#include <fmt/core.h>

#include <algorithm>

#include "ir/files.hpp"
#include "ir/limits.hpp"
#include "ir/members.hpp"
#include "ir/phrases.hpp"
#include "pragma/clauses.hpp"

namespace tutti::tool {
namespace {

// "c[m][n]" gives "c", "m" and "n".
Words name_and_extents(const std::string& item) {
    const std::size_t bracket = std::min(item.find('['), item.size());
    const std::vector<Token> tokens = tokens_of(std::string_view(item).substr(bracket));
    Words parts = {without_blanks_if_member({trimmed(item.substr(0, bracket)), {}}).text};
    const char* start = nullptr;
    int depth = 0;
    bool is_sound = is_identifier(parts[0]) || !member_path(parts[0]).empty();
    for (std::size_t i = 0; i < tokens.size() && is_sound; ++i) {
        const std::string_view text = tokens[i].text;
        is_sound = depth > 0 || text == "[";
        start = depth == 0 ? text.end() : start;
        depth += static_cast<int>(text == "[") - static_cast<int>(text == "]");
        if (depth == 0 && is_sound) {
            parts.push_back(without_blanks_if_member({trimmed({start, text.begin()}), {}}).text);
        }
    }
    if (!is_sound || depth != 0) {
        throw SyntaxError(
            fmt::format("'{}' is no operand; write one such as 'x[n]', 'c[m][n]' or 's'", item));
    }
    for (std::size_t i = 1; i < parts.size(); ++i) {
        // As OpenMP writes a section, "x[0:n]", or Fortran a matrix.
        const bool is_section =
            around_colon({parts[i], {}}).second && parts[i].find('?') == std::string::npos;
        if (is_section || comma_separated(parts[i]).size() > 1) {
            throw SyntaxError(fmt::format(
                "'{}' is no extent; write a count in each pair of brackets, as in 'c[m][n]'", parts[i]));
        }
        check_expression(parts[i]);
    }
    return parts;
}

// The type of an array of arrays gives all its extents but the first, and a clause may only repeat them.
Words own_extents(const Parameter& parameter, Words extents, const Constants& constants) {
    const Words& rows = parameter.type.row_extents;
    if (!rows.empty() && extents.size() > 1) {
        const Words repeated(extents.begin() + 1, extents.end());
        const auto meaning_of = [&](const Words& lengths) {
            std::string text = with_constants(joined(lengths, "]["), constants);
            std::erase_if(text, [](char letter) { return letter == ' ' || letter == '(' || letter == ')'; });
            return text;
        };
        if (meaning_of(repeated) != meaning_of(rows)) {
            throw SyntaxError(fmt::format("the rows of '{0}' are declared as [{2}]; write '{0}[{1}][{2}]'",
                                          parameter.name.text, extents[0], joined(rows, "][")));
        }
        extents.resize(1);
    }
    if (extents.size() > 3) {
        throw SyntaxError("an operand has three extents at most; multiply the leading ones");
    }
    return extents;
}

class InterfaceReader {
public:
    InterfaceReader(const Annotation& annotation, Interface& interface, Diagnostics& diagnostics)
        : annotation_(annotation), interface_(interface), diagnostics_(diagnostics) {}

    void read() {
        const int earlier_errors = diagnostics_.error_count();
        check_clauses(annotation_, {"inputs", "flops", "tolerance", "split", "cost", "instances"},
                      {"in", "out", "inout", "range", "feature", "halo", "reduce", "stride", "csr",
                       "partition", "ignore"},
                      diagnostics_);
        for (const Clause& clause : annotation_.clauses) {
            parse(clause.content, diagnostics_,
                  [&](const std::string&) { read(clause.name.text, clause.content); });
        }
        for (Parameter& parameter : interface_.parameters) {
            if (diagnostics_.error_count() == earlier_errors) {
                settle_access(parameter);
            }
        }
    }

private:
    void read(const std::string& clause, const Written& content) {
        Splitting& splitting = interface_.splitting;
        if (clause == "in" || clause == "out" || clause == "inout") {
            read_operands(content, clause == "in"    ? Access::read
                                   : clause == "out" ? Access::overwrite
                                                     : Access::readwrite);
        } else if (contains({"range", "stride", "csr", "partition"}, clause)) {
            read_about_parameter(clause, content);
        } else if (clause == "feature") {
            const auto [name, expression] = halves_of(content, "feature(density: 1.0 * nonzeros / rows)");
            check_expression(expression.text);
            interface_.features.push_back({name, expression});
        } else if (clause == "flops") {
            check_expression(content.text);
            interface_.flops = content;
        } else if (clause == "tolerance") {
            interface_.tolerance = {with_constants(content.text, annotation_.constants), content.where};
            check_tolerance(interface_.tolerance.text);
        } else if (clause == "halo" || clause == "reduce") {
            std::ranges::copy(items_of(content),
                              std::back_inserter(clause == "halo" ? splitting.halos : splitting.reductions));
        } else if (clause == "split" || clause == "cost") {
            (clause == "split" ? splitting.extent : splitting.cost) =
                clause == "split" ? take_up(content, MemberUse::value) : content;
        } else if (clause == "ignore") {
            for (const Written& member : items_of(content)) {
                interface_.ignored.push_back(without_blanks_if_member(member));
            }
        } else if (clause == "inputs") {
            interface_.inputs = content;
        } else if (clause == "instances") {
            interface_.instances = instances_in(content);
        } else if (clause == "interface") {
            throw SyntaxError("an interface has its function's name; remove the brackets");
        }
    }

    static std::pair<Written, Written> halves_of(const Written& content, std::string_view example) {
        std::pair<Written, Written> halves = around_colon(content);
        if (!halves.first || !halves.second) {
            throw SyntaxError(
                fmt::format("the clause needs a name and a colon; write it like '{}'", example));
        }
        return halves;
    }

    // A member joins the parameters when it is first named, which moves them. Empty after a fault.
    Written take_up(const Written& written, MemberUse use) {
        Written name = without_blanks_if_member(written);
        if (member_path(name.text).empty() || interface_.find(name.text)) {
            return name;
        }
        const Parameter* owner = parameter_named(interface_, {owner_of(name.text), name.where}, diagnostics_);
        const Field* field = owner != nullptr && check_selection(*owner, name, diagnostics_)
                                 ? field_for(*owner, name, use, diagnostics_)
                                 : nullptr;
        if (field == nullptr) {
            return {};
        }
        Parameter member;
        member.name = name;
        member.type = parse_type(field->type);
        member.access_where = name.where;
        member.is_member = true;
        interface_.parameters.push_back(std::move(member));
        return name;
    }

    Parameter* named(const Written& written, MemberUse use) {
        const Written name = take_up(written, use);
        return name ? parameter_named(interface_, name, diagnostics_) : nullptr;
    }

    void read_operands(const Written& list, Access access) {
        for (const Written& item : items_of(list)) {
            const Words parts = name_and_extents(item.text);
            Parameter* parameter = named({parts[0], item.where}, MemberUse::operand);
            if (parameter == nullptr) {
                continue;
            }
            if (parameter->access != Access::unstated) {
                throw SyntaxError(fmt::format(
                    "'{}' is named twice; name it once, in inout(...) if it is both read and written",
                    parts[0]));
            }
            if (!parameter->type.is_pointer && (parts.size() > 1 || access != Access::read)) {
                throw SyntaxError(fmt::format(
                    "'{}' is passed by value; make it a pointer, or leave it out here", parts[0]));
            }
            parameter->access = access;
            parameter->access_where = item.where;
            if (parts.size() > 1) {
                parameter->extents.clear();
            }
            for (const std::string& extent :
                 own_extents(*parameter, {parts.begin() + 1, parts.end()}, annotation_.constants)) {
                parameter->extents.push_back({extent, item.where});
            }
        }
    }

    void read_about_parameter(const std::string& clause, const Written& content) {
        static const Constants examples = {{"range", "range(n: 1, 1 << 20)"},
                                           {"stride", "stride(a: lda)"},
                                           {"csr", "csr(values: rows, offsets, columns)"},
                                           {"partition", "partition(x: 4096)"}};
        const auto [name, rest] = halves_of(content, examples.at(clause));
        std::vector<Written> parts =
            clause == "csr" || clause == "stride" ? items_of(rest) : std::vector<Written>();
        for (std::size_t i = clause == "csr" ? 1 : 0; i < parts.size(); ++i) {
            parts[i] = take_up(parts[i], i == 1 || i == 2 ? MemberUse::operand : MemberUse::value);
        }
        Parameter* parameter = named(name, clause == "range" ? MemberUse::value : MemberUse::operand);
        if (parameter == nullptr) {
            return;
        }
        if (clause == "range") {
            parameter->range =
                parse_range({with_constants(rest.text, annotation_.constants), rest.where}, *parameter);
        } else if (clause == "stride") {
            parameter->row_width = without_blanks_if_member(rest);
        } else if (clause == "partition") {
            parameter->partition = parse_partition(rest);
        } else {
            if (parts.size() < 3 || parts.size() > 4) {
                throw SyntaxError(
                    fmt::format("csr names three parts, and perhaps the first index; write it like '{}'",
                                examples.at(clause)));
            }
            parts.resize(4);
            check_expression(parts[0].text);
            parameter->csr = {parts[0], parts[1], parts[2], parts[3]};
        }
    }

    // A pointer that was forgotten would pass for one element.
    void settle_access(Parameter& parameter) {
        const std::string& name = parameter.name.text;
        const bool is_index = std::ranges::any_of(interface_.parameters, [&](const Parameter& values) {
            return values.csr && (values.csr->offsets.text == name || values.csr->columns.text == name);
        });
        if (parameter.access != Access::unstated || !parameter.type.is_pointer || is_index ||
            has_operand_member(interface_, name)) {
            return;
        }
        if (parameter.container != Container::none) {
            parameter.access = parameter.type.is_const ? Access::read : Access::readwrite;
            return;
        }
        diagnostics_.error(
            parameter.name.where,
            fmt::format("the pointer '{0}' is in no clause; add {1}({0}[n]) with its number of "
                        "elements, or {1}({0}) if it is one",
                        name, parameter.type.is_const ? "in" : "inout"));
    }

    const Annotation& annotation_;
    Interface& interface_;
    Diagnostics& diagnostics_;
};

}  // namespace

std::optional<Interface> interface_declared_by(const DeclaredFunction& function, const Reading& reading,
                                               const Path& file, Diagnostics& diagnostics) {
    const int earlier_errors = diagnostics.error_count();
    const Location& where = function.name.where;
    if (const std::string& obstacle =
            function.obstacle.empty() ? function.interface_obstacle : function.obstacle;
        !obstacle.empty()) {
        diagnostics.error(where, fmt::format("'{}' {}", function.name.text, obstacle));
        return std::nullopt;
    }
    if (function.parameters.size() > most_parameters) {
        diagnostics.error(where,
                          fmt::format("an interface may have {} parameters at most; gather some in a struct",
                                      most_parameters));
        return std::nullopt;
    }
    Interface interface;
    interface.name = function.name;
    const auto offset_of = [](const DeclaredFunction& other) { return other.name.where.offset; };
    const std::vector<DeclaredFunction>& in_cxx =
        (reading.as_cxx != nullptr ? reading.as_cxx : reading.outline)->functions;
    const auto twin = std::ranges::lower_bound(in_cxx, where.offset, {}, offset_of);
    const bool is_cxx =
        reading.as_cxx != nullptr && twin != in_cxx.end() && offset_of(*twin) == where.offset &&
        std::ranges::all_of(twin->parameters, &std::string::empty, &DeclaredParameter::obstacle);
    interface.declaration = {
        file, where, reading.is_c, is_cxx, is_cxx && twin->has_c_linkage, is_cxx && twin->is_noexcept};
    for (const std::string& type : function.template_types) {
        interface.template_types.push_back({type, where});
    }
    interface.returns_where = where;
    parse({function.returns == "void" ? "" : function.returns, where}, diagnostics,
          [&](const std::string& text) { interface.returns = parse_type(text); });
    for (const DeclaredParameter& declared : function.parameters) {
        Parameter& parameter = interface.parameters.emplace_back();
        parameter.name = declared.name;
        parameter.access_where = declared.name.where;
        parameter.fields = declared.fields;
        if (!declared.obstacle.empty()) {
            diagnostics.error(declared.name.where, declared.obstacle);
            continue;
        }
        parse({declared.type, declared.name.where}, diagnostics,
              [&](const std::string& text) { read_type(text, {}, parameter); });
        if (!declared.length.empty()) {
            parameter.extents = {{declared.length, declared.name.where}};
        }
    }
    return diagnostics.error_count() == earlier_errors ? std::optional(std::move(interface)) : std::nullopt;
}

std::optional<Interface> read_interface(const Annotation& annotation, const Reading& reading,
                                        const Path& file, Diagnostics& diagnostics) {
    const int earlier_errors = diagnostics.error_count();
    std::optional<Interface> interface =
        interface_declared_by(*annotation.function, reading, file, diagnostics);
    if (interface && is_within_limit(annotation.clauses, diagnostics)) {
        InterfaceReader(annotation, *interface, diagnostics).read();
    }
    return diagnostics.error_count() == earlier_errors ? interface : std::nullopt;
}

}  // namespace tutti::tool
