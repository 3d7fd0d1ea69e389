#include "gather/gather.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fortran/fortran.hpp"
#include "gather/attach.hpp"
#include "ir/files.hpp"
#include "xml/loader.hpp"

namespace tutti::tool {
namespace {

// Those whose wrappers lie on the include path, where a library that this one links has put them.
Words interfaces_of_other_libraries(const Plan& plan, const BuildFlags& build) {
    Words names;
    for (const std::string& folder : plan.options.library ? build.include_folders() : Words()) {
        if (settled(folder) != plan.folder) {
            for (const auto& [name, file] : interfaces_composed_in(folder)) {
                names.push_back(name);
            }
        }
    }
    return names;
}

class Gatherer {
public:
    Gatherer(const std::vector<Path>& sources, Need need, Plan& plan, Files& files, Diagnostics& diagnostics)
        : sources_(sources),
          need_(need),
          plan_(plan),
          files_(files),
          diagnostics_(diagnostics),
          build_(plan.options, plan.folder, sources) {}

    void gather(const std::vector<Path>& named, bool wants_program) {
        Application& application = plan_.application;
        application = load(named, wants_program, diagnostics_, plan_.options,
                           [this](Application& partial) { return add_annotations(partial); });
        attach_variants(std::move(scanned_), application, build_, diagnostics_);
        if (plan_.options.library) {
            application.program = {};
        } else if (wants_program && !application.program && !sources_.empty()) {
            application.program = {"main", {}};
        }
        if (plan_.options.library && !obstacle_to(Target::cuda, plan_.toolchain).empty()) {
            std::erase_if(application.code.sources,
                          [](const Source& source) { return source.file.extension() == ".cu"; });
        }
        for (Interface& interface : application.interfaces) {
            place_definitions(interface);
            if (plan_.options.library) {
                build_.lay_under(interface.training_code);
                for (Variant& variant : interface.variants) {
                    build_.lay_under(variant.code, interface.is_template() && variant.target == Target::cuda);
                }
            }
        }
        plan_.own_commands = {{Language::c, build_.command_for(plan_.folder, Language::c)},
                              {Language::cxx, build_.command_for(plan_.folder, Language::cxx)}};
        if (!build_.database().empty()) {
            plan_.inputs.insert(build_.database());
        }
    }

private:
    Additions add_annotations(Application& application) {
        Code& code = application.code;
        if (plan_.options.library) {
            build_.lay_under(code);
        }
        for (const Path& file : sources_) {
            if (std::ranges::count(code.sources, file, &Source::file) == 0) {
                code.sources.push_back(listed_source(file, build_));
            }
        }
        set_fortran_apart(application);
        code.search_folders.push_back(std::filesystem::current_path());
        scanned_ = scan(code, need_, plan_, build_, files_, diagnostics_);
        plan_.inputs = scanned_.inputs;

        Additions additions;
        additions.foreign = interfaces_of_other_libraries(plan_, build_);
        additions.variants = scanned_.left_out_variants;
        Annotations& annotations = scanned_.annotations;
        if (need_ == Need::interfaces_in_reach) {
            annotations.variants.clear();
            annotations.plain_definitions.clear();
        }
        Words declared = annotations.faulty;
        for (const Interface& interface : annotations.interfaces) {
            declared.push_back(interface.name.text);
        }
        const auto is_listed = [&](const Path& file) {
            return std::ranges::count(code.sources, file, &Source::file) > 0;
        };
        // A header that is only included may belong to another library, or be known from a descriptor.
        Words ours;
        for (const Interface& interface : annotations.interfaces) {
            if (need_ == Need::interfaces_in_reach ||
                (interface.declaration && is_listed(interface.declaration->file))) {
                ours.push_back(interface.name.text);
            }
        }
        for (AnnotatedVariant& variant : annotations.variants) {
            std::string& provides = variant.provides.text;
            provides = name_meant(provides, variant.variant.name.text, declared);
            if (is_listed(variant.file) || !contains(additions.foreign, provides)) {
                take_up(variant, declared, ours, additions);
            }
        }
        for (Interface& interface : annotations.interfaces) {
            if (contains(ours, interface.name.text)) {
                application.requirements.push_back(interface.name);
                application.interfaces.push_back(std::move(interface));
            }
        }
        return additions;
    }

    void take_up(AnnotatedVariant& variant, const Words& declared, Words& ours, Additions& additions) {
        const Written& provides = variant.provides;
        if (contains(additions.foreign, provides.text) && !contains(ours, provides.text)) {
            return diagnostics_.error(
                provides.where,
                fmt::format("'{}' belongs to a library that this one links; list this variant there",
                            provides.text));
        }
        additions.variants.push_back(lower_case(variant.variant.label()));
        if (unqualified(provides.text) == variant.variant.label()) {
            additions.variants.push_back(lower_case(variant.variant.label()) + "_" +
                                         name_of(variant.variant.target));
        }
        additions.extended.push_back(provides.text);
        const auto want = [&](const Written& name) {
            if (!contains(declared, name.text)) {
                additions.wanted.push_back(name);
            } else if (!contains(additions.foreign, name.text)) {
                ours.push_back(name.text);
            }
        };
        want(provides);
        for (Written& required : variant.variant.requirements) {
            required.text = name_meant(required.text, variant.variant.name.text, declared);
            want(required);
        }
    }

    // Unless a header says extern "C", callers in C and in C++ look for different symbols.
    void place_definitions(Interface& interface) const {
        if (!interface.declaration) {
            return;
        }
        Declaration& declared = *interface.declaration;
        const Code& own = plan_.application.code;
        const auto listed = std::ranges::find(own.sources, declared.file, &Source::file);
        Source source = listed != own.sources.end() ? *listed : listed_source(declared.file, build_);
        declared.code.search_folders = own.search_folders;
        if (!is_header(declared.file)) {
            source.is_compiled = true;
            declared.code.sources = {source};
            return;
        }
        // Its callers and variants know which folders and macros the header needs.
        for (const Source& other : own.sources) {
            source.command.flags =
                source.command.flags || !other.is_compiled ? source.command.flags : other.command.flags;
        }
        const bool may_be_called_from_cxx = build_.compiles(Language::cxx) || uses_cxx(plan_.application);
        if (declared.is_c) {
            declared.code.sources.push_back(build_.header_as(Language::c, source));
        }
        if (declared.is_cxx && (!declared.is_c || (!declared.has_c_linkage && may_be_called_from_cxx))) {
            declared.code.sources.push_back(build_.header_as(language_by_suffix(declared.file), source));
        }
    }

    const std::vector<Path>& sources_;
    Need need_;
    Plan& plan_;
    Files& files_;
    Diagnostics& diagnostics_;
    BuildFlags build_;
    Scan scanned_;
};

}  // namespace

Plan empty_plan(const Options& options, const Path& folder) {
    Plan plan;
    plan.options = options;
    plan.toolchain = find_toolchain();
    plan.folder = folder;
    return plan;
}

Source listed_source(const Path& file, const BuildFlags& build) {
    return {.file = file,
            .where = {},
            .is_compiled = is_compilable(file) || is_fortran(file),
            .command = holds_kernels(file) ? Command() : build.command_for(file, language_by_suffix(file)),
            .has_build_flags = true};
}

void gather(const std::vector<Path>& named, bool wants_program, Need need, Plan& plan, Files& files,
            Diagnostics& diagnostics) {
    std::vector<Path> sources;
    for (const Path& file : named) {
        if (is_code(file)) {
            sources.push_back(settled(file));
        }
    }
    Gatherer(sources, need, plan, files, diagnostics).gather(named, wants_program);
}

}  // namespace tutti::tool
