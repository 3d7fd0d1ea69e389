// Where each function is defined, and what makes a variant the same as the one that a model was learnt for.

#include <algorithm>

#include "compose/commands.hpp"
#include "compose/includes.hpp"
#include "ir/extent.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {
namespace {

// A range says how to train, not how long a call takes, so its bounds are no part of this.
Words signature_of(const Interface& interface) {
    Words parts = {interface.name.text, parameter_list(interface.parameters)};
    for (const Parameter& parameter : interface.parameters) {
        parts.push_back(std::to_string(static_cast<int>(parameter.access)));
        append(parts, parameter.is_member ? Words{parameter.name.text} : parameter.zeroed);
        for (const Written& extent : parameter.extents) {
            parts.push_back(extent.text);
        }
    }
    for (const ContextItem& item : context_of(interface)) {
        append(parts, {item.name, item.code});
    }
    for (const Feature& feature : interface.features) {
        parts.push_back(feature.expression.text);
    }
    if (interface.splitting.cost) {
        parts.push_back(interface.splitting.cost.text);
    }
    if (interface.returns) {
        parts.push_back(interface.returns->spelling());
    }
    return parts;
}

bool leaves_code_alone(const std::string& flag) {
    return flag.starts_with("-W") || flag.starts_with("-Xcompiler=-W") || flag == "-g" ||
           flag.starts_with("-pedantic");
}

// Folders are left out, so that a project which moves keeps its models.
std::string command_without_folders(const Words& compiler, const std::string& flags) {
    Words words;
    for (const std::string& word : compiler) {
        words.push_back(Path(word).filename());
    }
    for (const std::string& flag : shell_words(flags)) {
        if (!flag.starts_with("-I") && !flag.starts_with("-L") && !flag.starts_with('/') &&
            (!leaves_code_alone(flag) || flag.starts_with("-Wl,") || flag.starts_with("-Wp,"))) {
            words.push_back(flag);
        }
    }
    return joined(words, " ");
}

class Identifier {
public:
    explicit Identifier(Plan& plan) : plan_(plan) {
        for (const Entry& entry : plan.entries) {
            homes_[entry.symbol] = entry.unit;
        }
    }

    Identity identify(const Interface& interface, const Variant& variant) {
        Identity identity;
        parts_ = signature_of(interface);
        append(parts_, {variant.label(), std::to_string(static_cast<int>(variant.target)),
                        variant.prepare.text, variant.opencl.kernel.text, variant.is_async ? "async" : "",
                        command_without_folders({}, variant.code.link.flags.text)});
        if (const Launch& launch = variant.launch) {
            append(parts_, {launch.items.text, launch.group.text, launch.locals.text});
        }
        for (const Written& input : variant.prepare_inputs) {
            parts_.push_back(input.text);
        }
        std::vector<std::size_t> units;
        Words folders;
        for (const Source& source : variant.code.sources) {
            if (source.is_compiled) {
                units.push_back(source.unit);
                append(folders, plan_.units[source.unit].include_folders);
            }
        }
        // A template is compiled with its callers, and so with their flags.
        if (const Source* source = included_source(variant)) {
            append(folders, include_folders_of(*source, variant.code));
            identity.uses_nvcc = variant.target == Target::cuda;
            for (const Source& caller : plan_.application.code.sources) {
                parts_.push_back(command_without_folders({}, caller.command.flags.text));
            }
        }
        for (const std::string& symbol :
             {run_symbol(interface, variant), prepare_symbol(interface, variant)}) {
            const auto home = homes_.find(symbol);
            if (home != homes_.end() && std::count(units.begin(), units.end(), home->second) == 0) {
                units.push_back(home->second);
            }
        }
        for (const std::size_t index : units) {
            const Unit& unit = plan_.units[index];
            parts_.push_back(command_without_folders(unit.compiler, unit.flags));
            parts_.push_back(unit.digest);
            for (const ProjectFile& file : unit.files) {
                plan_.inputs.insert(file.path);
            }
            if (unit.flags.find('$') != std::string::npos) {
                identity.open_units.push_back(unit.name);
            }
            identity.uses_nvcc = identity.uses_nvcc || is_nvcc(unit.compiler);
        }
        const IncludePath path{plan_.folder, folders};
        std::vector<Path> kernels;
        for (const Source& source : variant.code.sources) {
            if (!source.is_compiled) {
                absorb(project_files(source.file, path));
            }
            if (source.file.extension() == ".cl") {
                kernels.push_back(source.file);
            }
        }
        identity.kernel_source = with_headers_inlined(kernels, path) + variant.launch.type_checks;
        identity.kernel_macros = macros_for_kernels(variant, identity.kernel_source);
        identity.fingerprint = hash_of(parts_);
        return identity;
    }

private:
    void absorb(const std::vector<ProjectFile>& files) {
        for (const ProjectFile& file : files) {
            parts_.push_back(file.text);
            plan_.inputs.insert(file.path);
        }
    }

    Plan& plan_;
    std::map<std::string, std::size_t> homes_;
    Words parts_;
};

}  // namespace

void place_by_text(Plan& plan) {
    for (Entry& entry : plan.entries) {
        Mention best = Mention::none;
        entry.unit = entry.candidates[0];
        for (std::size_t i = 0; i < entry.candidates.size() && best != Mention::defined; ++i) {
            if (const Mention mention = mention_in(plan.units[entry.candidates[i]], entry.function.text);
                mention > best) {
                best = mention;
                entry.unit = entry.candidates[i];
            }
        }
        entry.is_mentioned = best != Mention::none;
        move_to_where_types_are(plan, entry);
    }
}

void identify_variants(Plan& plan) {
    Identifier identifier(plan);
    for (const Interface& interface : plan.application.interfaces) {
        for (const Variant& variant : interface.variants) {
            plan.identities[run_symbol(interface, variant)] = identifier.identify(interface, variant);
        }
    }
    plan.inputs.insert(plan.application.descriptors.begin(), plan.application.descriptors.end());
    for (const Entry& entry : plan.entries) {
        plan.inputs.insert(plan.units[entry.unit].source);
    }
    for (const Unit& unit : plan.units) {
        if (unit.is_edited) {
            plan.inputs.insert(unit.source);
        }
    }
}

}  // namespace tutti::tool
