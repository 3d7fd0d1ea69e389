// Decides how often each source is compiled, and with what.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "compose/commands.hpp"
#include "compose/includes.hpp"
#include "compose/link.hpp"
#include "ir/extent.hpp"
#include "ir/files.hpp"
#include "ir/members.hpp"

namespace tutti::tool {
namespace {

enum class Owner { variant, openmp_variant, program, training };

std::set<std::string> macros_in(const std::string& flags) {
    Words macros = option_values(flags, "-D");
    append(macros, option_values(flags, "-U"));
    return {macros.begin(), macros.end()};
}

bool includes_all(const std::string& flags, const std::string& others) {
    const Words have = shell_words(flags);
    const Words want = shell_words(others);
    return std::all_of(want.begin(), want.end(),
                       [&](const std::string& flag) { return contains(have, flag); });
}

std::vector<std::size_t> units_of(const Code& code) {
    std::vector<std::size_t> units;
    for (const Source& source : code.sources) {
        if (source.is_compiled) {
            units.push_back(source.unit);
        }
    }
    return units;
}

class UnitFormer {
public:
    UnitFormer(std::vector<Unit>& units, Diagnostics& diagnostics)
        : units_(units), diagnostics_(diagnostics) {}

    void add(Code& code, Owner owner, const std::string& macros = {}) {
        for (Source& source : code.sources) {
            if (source.is_compiled) {
                source.unit = unit_for(source, code, owner);
                Unit& unit = units_[source.unit];
                unit.macros = macros.empty() ? unit.macros : macros;
                unit.needs_openmp = unit.needs_openmp || owner == Owner::openmp_variant;
                for (const std::string& folder : include_folders_of(source, code)) {
                    add_once(unit.include_folders, folder);
                }
            }
        }
    }

    // One copy of a source keeps its names, for others to link to: an untuned one, or else the first.
    void keep_copies_apart(const Variant& variant) {
        std::set<std::size_t> copies;
        for (const std::size_t index : units_of(variant.code)) {
            const std::vector<std::size_t>& listed = by_source_[units_[index].source];
            if (!units_[index].macros.empty() &&
                (index != listed[0] || std::any_of(listed.begin(), listed.end(), [&](std::size_t other) {
                     return units_[other].macros.empty();
                 }))) {
                copies.insert(index);
            }
        }
        for (const std::size_t index : copies) {
            Unit& unit = units_[index];
            unit.symbol_suffix = "_tuned_" + hash_of({unit.macros});
            unit.renamed_units.insert(copies.begin(), copies.end());
        }
    }

private:
    // Compiled twice, a source would define its functions twice, unless macros or the language set the two
    // apart.
    std::size_t unit_for(const Source& source, const Code& code, Owner owner) {
        const Words compiler = compiler_of(source, code);
        const std::string& flags = source.command.flags.text;
        const Language language = language_of(source, code);
        std::vector<std::size_t>& listed = by_source_[source.file];
        for (const std::size_t index : listed) {
            Unit& unit = units_[index];
            if (owner == Owner::program || owner == Owner::training ||
                (unit.language == language && macros_in(unit.flags) == macros_in(flags))) {
                merge(unit, source, compiler);
                return index;
            }
        }
        if (!is_installed(compiler)) {
            diagnostics_.error(source.command.compiler.where,
                               fmt::format("'{}' needs the compiler '{}'; put it on PATH, or name another",
                                           shown(source.file), compiler[0]));
        }
        listed.push_back(units_.size());
        units_.push_back({.name = unique_name(source.file),
                          .source = source.file,
                          .where = source.where,
                          .language = language,
                          .compiler = compiler,
                          .flags = flags,
                          .include_folders = {},
                          .is_for_training = owner == Owner::training,
                          .files = {},
                          .suffix = source.name_for_compiler().extension()});
        return listed.back();
    }

    void merge(Unit& unit, const Source& source, const Words& compiler) {
        const std::string& flags = source.command.flags.text;
        const bool is_same_compiler = compiler == unit.compiler || !source.command.compiler;
        if (is_same_compiler && includes_all(unit.flags, flags)) {
            return;
        }
        if (is_same_compiler && includes_all(flags, unit.flags)) {
            unit.flags = flags;
            return;
        }
        // One compiler's flags may mean nothing to another.
        unit.flags = is_same_compiler ? joined({unit.flags, flags}, " ") : unit.flags;
        diagnostics_.warning(source.where,
                             fmt::format("'{}' is listed with different commands, and is compiled "
                                         "once, by '{}'; make the two agree",
                                         source.file.filename().string(),
                                         joined({joined(unit.compiler, " "), unit.flags}, " ")));
        diagnostics_.note(unit.where, "it is also listed here");
    }

    std::string unique_name(const Path& file) {
        constexpr std::size_t longest = 100;
        std::string name = file.stem().string().substr(0, longest);
        std::replace_if(
            name.begin(), name.end(), [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
        const int count = ++name_counts_[name];
        return count == 1 ? name : fmt::format("{}-{}", name, count);
    }

    std::vector<Unit>& units_;
    Diagnostics& diagnostics_;
    std::map<Path, std::vector<std::size_t>> by_source_;
    std::map<std::string, int> name_counts_;
};

Path header_of(const Interface& interface) {
    return interface.declaration && is_header(interface.declaration->file) ? interface.declaration->file
                                                                           : Path();
}

std::string number_of(const Variant& variant) {
    return variant.combination == 0 ? "" : std::to_string(variant.combination);
}

void list_entries(Plan& plan, const Interface& interface) {
    const std::vector<std::size_t> program = units_of(plan.application.code);
    const auto add = [&](Entry entry, const std::vector<std::size_t>& own) {
        entry.candidates = own;
        entry.candidates.insert(entry.candidates.end(), program.begin(), program.end());
        // Without a program, a function that the program supplies cannot be looked for.
        if (!entry.candidates.empty()) {
            plan.entries.push_back(std::move(entry));
        }
    };
    std::vector<std::size_t> component = units_of(interface.training_code);
    for (const Variant& variant : interface.variants) {
        const std::vector<std::size_t> own = units_of(variant.code);
        component.insert(component.end(), own.begin(), own.end());
        if (variant.is_included) {
            continue;
        }
        add(entry_of(interface, variant, Entry::Kind::run), own);
        if (variant.prepare) {
            add(entry_of(interface, variant, Entry::Kind::prepare), own);
        }
    }
    if (interface.inputs) {
        add({.kind = Entry::Kind::inputs,
             .symbol = rehearse_symbol(interface),
             .function = interface.inputs,
             .interface = interface.name,
             .parameters = ranged_parameters(interface),
             .candidates = {},
             .may_be_in_library = !plan.is_built(),
             .header = header_of(interface)},
            component);
    }
}

}  // namespace

std::string run_symbol(const Interface& interface, const Variant& variant) {
    return fmt::format("tutti_{}_run{}_{}", interface.identifier(), number_of(variant), variant.title);
}

std::string prepare_symbol(const Interface& interface, const Variant& variant) {
    return fmt::format("tutti_{}_prepare{}_{}", interface.identifier(), number_of(variant), variant.title);
}

std::string rehearse_symbol(const Interface& interface) {
    return fmt::format("tutti_{}_rehearse", interface.identifier());
}

Entry entry_of(const Interface& interface, const Variant& variant, Entry::Kind kind) {
    const bool runs = kind == Entry::Kind::run;
    // To a variant, the pointer to its copy of a struct is like an operand of one element.
    std::vector<Parameter> parameters = as_given_to(variant.target, declared_parameters(interface));
    for (Parameter& parameter : parameters) {
        if (parameter.copy != Parameter::Copy::none && parameter.type.is_pointer) {
            parameter.access = parameter.copy == Parameter::Copy::returned ? Access::readwrite : Access::read;
        }
    }
    return {.kind = kind,
            .symbol = runs ? run_symbol(interface, variant) : prepare_symbol(interface, variant),
            .function = runs ? variant.name : variant.prepare,
            .interface = interface.name,
            .parameters = parameters,
            .candidates = {},
            .may_be_in_library = variant.is_defined_elsewhere,
            .returns = runs ? interface.return_type() : "void",
            .template_types = texts_of(interface.template_types),
            .instances = texts_of(interface.instances),
            .header = header_of(interface),
            .members = members_of(interface)};
}

void read_files(Unit& unit, const Path& output) {
    unit.files = project_files(unit.source, {output, unit.include_folders, unit.flags});
    for (const ProjectFile& file : unit.files) {
        add_mentions(file.text, unit.mentions);
        unit.digest = hash_of({unit.digest, file.text});
    }
}

void form_units(Plan& plan, Diagnostics& diagnostics) {
    UnitFormer former(plan.units, diagnostics);
    for (Interface& interface : plan.application.interfaces) {
        for (Variant& variant : interface.variants) {
            former.add(variant.code,
                       variant.target == Target::openmp ? Owner::openmp_variant : Owner::variant,
                       macro_flags(variant.settings));
        }
    }
    former.add(plan.application.code, Owner::program);
    for (Interface& interface : plan.application.interfaces) {
        if (std::optional<Declaration>& declared = interface.declaration) {
            former.add(declared->code, is_header(declared->file) ? Owner::variant : Owner::program);
        }
        former.add(interface.training_code, Owner::training);
        list_entries(plan, interface);
        for (const Variant& variant : interface.variants) {
            former.keep_copies_apart(variant);
        }
    }
    former.add(plan.fortran_shims, Owner::variant);
    prepare_includers(plan, diagnostics);
    for (Unit& unit : plan.units) {
        read_files(unit, plan.folder);
    }
    apply_renamings(plan, diagnostics);
    plan.link = link_of(plan, diagnostics);
}

}  // namespace tutti::tool
