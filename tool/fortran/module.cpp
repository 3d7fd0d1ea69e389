// Procedures to the text of a Fortran module.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "fortran/procedures.hpp"

namespace tutti::tool {

const Words interoperable_kinds = shell_words(
    "c_bool c_char c_double c_double_complex c_float c_float_complex c_int16_t c_int32_t c_int64_t c_int8_t "
    "c_long_double c_long_double_complex c_ptr");

namespace {

using Kind = Layout::Kind;

constexpr std::string_view whole_module = R"(! @mark@
module @name@
@use_kinds@  use tutti
  implicit none
@hide_kinds@@types@@interfaces@end module
)";

// Broken at blanks, well within the 132 columns that a line may have.
std::string line(std::size_t depth, std::string text) {
    constexpr std::size_t width = 100;
    const std::string indent(2 * depth, ' ');
    const bool is_comment = text.starts_with('!');
    std::string lines = indent;
    while (text.size() > width) {
        const std::size_t cut = std::min(text.rfind(' ', width), text.find(' ', width));
        if (cut == std::string::npos) {
            break;
        }
        lines += text.substr(0, cut) + (is_comment ? "\n" + indent + "! " : " &\n    " + indent);
        text.erase(0, cut + 1);
    }
    return lines + text + "\n";
}

// The names of one scope, where case tells none apart.
class Scope {
public:
    explicit Scope(const Words& taken) {
        for (const std::string& name : taken) {
            taken_.insert(lower_case(name));
        }
    }

    std::string add(const std::string& wanted) {
        const std::string stem = !wanted.empty() && std::isalpha(static_cast<unsigned char>(wanted[0])) != 0
                                     ? wanted
                                     : "x" + wanted;
        std::string name = stem.substr(0, longest_fortran_name);
        for (int number = 1; !taken_.insert(lower_case(name)).second; ++number) {
            const std::string suffix = fmt::format("_{}", number);
            name = stem.substr(0, longest_fortran_name - suffix.size()) + suffix;
        }
        return name;
    }

    /// Where `n` and `N` meet, neither keeps its name: a keyword argument or a member would mean the wrong
    /// one.
    Words add_all(const Words& wanted) {
        std::set<std::string> seen;
        for (const std::string& name : wanted) {
            if (!seen.insert(lower_case(name)).second) {
                taken_.insert(lower_case(name));
            }
        }
        // Those that can keep their names do so first.
        Words names(wanted.size());
        for (const bool renames : {false, true}) {
            for (std::size_t i = 0; i < wanted.size(); ++i) {
                if (names[i].empty() && (renames || !taken_.contains(lower_case(wanted[i])))) {
                    names[i] = add(as_fortran_name(wanted[i]));
                }
            }
        }
        return names;
    }

private:
    std::set<std::string> taken_;
};

bool holds_pointer(const Layout& layout) {
    return layout.kind == Kind::pointer || std::ranges::any_of(layout.members, holds_pointer);
}

struct FortranType {
    std::string spelling;
    std::string imported;  ///< its kind, or a derived type's name

    bool operator==(const FortranType&) const = default;
};

class ModuleWriter {
public:
    ModuleWriter(const std::vector<Procedure>& procedures, const std::string& name)
        : procedures_(procedures), name_(name), scope_(names_in_use()) {}

    std::string text() {
        std::string interfaces;
        for (const Procedure& procedure : procedures_) {
            interfaces +=
                "\n" +
                (procedure.obstacle.empty()
                     ? interface_of(procedure)
                     : line(1, fmt::format("! {} is left out: {}.", procedure.title(), procedure.obstacle)));
        }
        for (const Procedure& procedure : procedures_) {
            if (procedure.obstacle.empty() && !procedure.generic.empty() && is_told_by_arguments(procedure)) {
                interfaces += "\n" + line(1, "interface " + procedure.generic) +
                              line(2, "procedure :: " + procedure.name) + line(1, "end interface");
            }
        }
        const std::string kinds = joined(interoperable_kinds, ", ");
        return fill(whole_module, {{"mark", std::string(generated_mark)},
                                   {"name", name_},
                                   {"use_kinds", line(1, "use, intrinsic :: iso_c_binding, only: " + kinds)},
                                   {"hide_kinds", line(1, "private :: " + kinds)},
                                   {"types", types_},
                                   {"interfaces", interfaces}});
    }

private:
    Words names_in_use() const {
        Words names = shell_words(
            "character complex doublecomplex doubleprecision integer logical real components tutti "
            "tutti_region");
        append(names, interoperable_kinds);
        names.push_back(name_);
        for (const Procedure& procedure : procedures_) {
            append(names, {procedure.name, procedure.generic});
        }
        return names;
    }

    FortranType type_of(const Layout& layout) {
        const auto with = [](std::string_view type, const std::string& kind) {
            return FortranType{fmt::format("{}({})", type, kind), kind};
        };
        const auto real_kind = [](std::size_t bytes) -> std::string {
            return bytes == sizeof(float)    ? "c_float"
                   : bytes == sizeof(double) ? "c_double"
                                             : "c_long_double";
        };
        switch (layout.kind) {
            case Kind::integer:
                return with("integer", fmt::format("c_int{}_t", 8 * layout.bytes));
            case Kind::real:
                return with("real", real_kind(layout.bytes));
            case Kind::complex:
                return with("complex", real_kind(layout.bytes / 2) + "_complex");
            case Kind::logical:
                return with("logical", "c_bool");
            case Kind::character:
                return {"character(kind=c_char)", "c_char"};
            case Kind::pointer:
                return with("type", "c_ptr");
            case Kind::record:
                return with("type", derived_type_of(layout));
            default:
                return {"type(*)", ""};
        }
    }

    std::string derived_type_of(const Layout& record) {
        Words wanted;
        std::ranges::transform(record.members, std::back_inserter(wanted), &Layout::member_name);
        const Words names = Scope({}).add_all(wanted);
        std::string members;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const Layout& member = record.members[i];
            Words lengths;
            for (const std::size_t length : member.lengths) {
                lengths.insert(lengths.begin(), std::to_string(length));
            }
            members += line(2, fmt::format("{} :: {}{}", type_of(member).spelling, names[i],
                                           lengths.empty() ? "" : "(" + joined(lengths, ", ") + ")"));
        }
        std::string& name = derived_types_[record.name + "\n" + members];
        if (name.empty()) {
            name = scope_.add(as_fortran_name(record.name));
            types_ += "\n" + line(1, "type, bind(C) :: " + name) + members + line(1, "end type");
        }
        return name;
    }

    std::vector<FortranType> dummy_types_of(const Procedure& procedure) {
        std::vector<FortranType> types;
        types.reserve(procedure.parameters.size());
        for (std::size_t i = 0; i < procedure.parameters.size(); ++i) {
            types.push_back(type_of(procedure.layouts[i]));
        }
        return types;
    }

    // Instances for int and for unsigned, say, look alike.
    bool is_told_by_arguments(const Procedure& procedure) {
        return std::ranges::none_of(procedures_, [&](const Procedure& other) {
            return &other != &procedure && other.interface == procedure.interface && other.obstacle.empty() &&
                   dummy_types_of(other) == dummy_types_of(procedure);
        });
    }

    std::string interface_of(const Procedure& procedure) {
        Words imports;
        Words types;
        for (const Layout& layout : procedure.layouts) {
            const FortranType type = type_of(layout);
            types.push_back(type.spelling);
            add_once(imports, type.imported);
        }
        Words taken = imports;
        taken.push_back(procedure.name);
        Words wanted;
        for (const Parameter& parameter : procedure.parameters) {
            wanted.push_back(parameter.name.text);
        }
        const Words dummies = Scope(taken).add_all(wanted);

        const std::string imported = joined(imports, ", ");
        std::string body = imported.empty() ? "" : line(3, "import :: " + imported);
        for (std::size_t i = 0; i < dummies.size(); ++i) {
            const Parameter& parameter = procedure.parameters[i];
            const bool is_array = !parameter.extents.empty() || procedure.layouts[i].kind == Kind::nothing;
            // With intent(out), the elements beyond an array's extent would become undefined.
            const char* intent = !parameter.is_operand() || parameter.access == Access::read ? "in"
                                 : parameter.access == Access::overwrite && !is_array        ? "out"
                                                                                             : "inout";
            // Otherwise a compiler may take what the pointers lead to for unchanged.
            const char* target = holds_pointer(procedure.layouts[i]) ? ", target" : "";
            body += line(3, fmt::format("{}{}, intent({}) :: {}{}", types[i], target, intent, dummies[i],
                                        is_array ? "(*)" : ""));
        }
        body += procedure.returns ? line(3, types.back() + " :: " + procedure.name) : "";
        const std::string form = procedure.returns ? "function" : "subroutine";
        return line(1, "interface") +
               line(2, fmt::format("{} {}( {} ) bind(C, name=\"{}\")", form, procedure.name,
                                   joined(dummies, ", "), procedure.symbol)) +
               body + line(2, "end " + form) + line(1, "end interface");
    }

    const std::vector<Procedure>& procedures_;
    std::string name_;
    Scope scope_;
    std::map<std::string, std::string> derived_types_;  // names, by the C name and the members
    std::string types_;
};

}  // namespace

std::string module_of(const std::vector<Procedure>& procedures, const std::string& name) {
    return ModuleWriter(procedures, name).text();
}

}  // namespace tutti::tool
