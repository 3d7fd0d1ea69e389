#include "xml/loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "xml/descriptor.hpp"
#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

namespace fs = std::filesystem;

class Loader {
public:
    Loader(const std::vector<Path>& files, const Options& options, Diagnostics& diagnostics)
        : options_(options), diagnostics_(diagnostics) {
        std::ranges::transform(files, std::back_inserter(application_.roots), settled);
        const auto first = std::ranges::find_if_not(application_.roots, is_code);
        application_.main_descriptor = first != application_.roots.end() ? *first : application_.roots[0];
    }

    Application load(bool wants_program, const OtherFrontEnd& other) {
        const bool is_alone = application_.roots.size() == 1 && !options_.library;
        std::vector<Descriptor*> named;
        for (const Path& file : application_.roots) {
            if (is_code(file)) {
                continue;
            }
            std::optional<Descriptor>& descriptor = open(file);
            if (!descriptor || !take_program(*descriptor, wants_program && is_alone)) {
                return std::move(application_);
            }
            named.push_back(&*descriptor);
        }
        additions_ = other ? other(application_) : Additions();
        for (const Interface& interface : application_.interfaces) {
            given_.push_back(interface.name.text);
        }
        for (const Descriptor* descriptor : named) {
            load_named(*descriptor, is_alone);
        }
        for (const Written& name : additions_.wanted) {
            require(name, {}, settled(name.where.source->name), application_.requirements);
        }
        for (; !pending_.empty(); pending_.pop_front()) {
            load_interface(pending_.front());
        }
        for (const Descriptor* descriptor : is_alone ? std::vector<Descriptor*>() : named) {
            load_stray_variants(*descriptor);
        }
        warn_of_idle_options();
        return std::move(application_);
    }

private:
    struct Found {
        const Descriptor* descriptor;
        const DescribedInterface* interface;
    };

    std::vector<Path> starting_at(const Path& folder) const {
        return {folder, application_.main_descriptor.parent_path()};
    }

    std::optional<Descriptor>& open(const Path& file) {
        const auto [entry, is_new] = opened_.try_emplace(fs::weakly_canonical(file));
        std::optional<Descriptor>& descriptor = entry->second;
        if (is_new) {
            application_.descriptors.push_back(file);
            descriptor = read_descriptor(file, diagnostics_);
        }
        if (is_new && descriptor) {
            for (const DescribedInterface& interface : descriptor->interfaces) {
                by_name_[interface.element.attribute("name").text].push_back({&*descriptor, &interface});
            }
        }
        return descriptor;
    }

    // False if the file has a misspelling, whose consequences are then not worth reporting.
    bool is_well_spelt(const Descriptor& descriptor) {
        const auto [entry, is_new] = spelling_.try_emplace(&descriptor);
        if (is_new) {
            const int earlier_errors = diagnostics_.error_count();
            check_vocabulary(descriptor.root, diagnostics_);
            entry->second = diagnostics_.error_count() == earlier_errors;
        }
        return entry->second;
    }

    // Says false if there is no point in going on.
    bool take_program(Descriptor& descriptor, bool must_be_program) {
        std::vector<Element>& loose = descriptor.loose_variants;
        if (!descriptor.program && !loose.empty() && !provided_by(loose[0]) &&
            (must_be_program || !descriptor.interfaces.empty())) {
            descriptor.program = std::move(loose[0]);
            loose.erase(loose.begin());
        }
        if (!descriptor.program) {
            if (must_be_program) {
                diagnostics_.error(
                    descriptor.root.children[0].where,
                    fmt::format("this describes {}, not a program; name the main descriptor, or "
                                "use 'tutti check'",
                                descriptor.interfaces.empty() ? "a variant" : "an interface"));
            }
            return !must_be_program;
        }
        if (std::exchange(has_program_, true)) {
            diagnostics_.error(descriptor.program.where, "a second program; name one main descriptor");
            return false;
        }
        application_.main_descriptor = descriptor.file;
        is_well_spelt(descriptor);
        const int earlier_errors = diagnostics_.error_count();
        application_.code = read_code(descriptor.program, {descriptor.file.parent_path()}, diagnostics_);
        if (diagnostics_.error_count() == earlier_errors) {
            application_.program = read_program_name(descriptor.program);
        }
        for (const Element& stray : loose) {
            diagnostics_.error(stray.where,
                               "this variant belongs to no interface; put it in or after its <interface>");
        }
        loose.clear();
        return true;
    }

    void load_named(const Descriptor& descriptor, bool is_alone) {
        std::vector<Written>& requirements = application_.requirements;
        if (descriptor.program) {
            std::ranges::copy(require_for(descriptor.program, descriptor), std::back_inserter(requirements));
        } else if (descriptor.interfaces.empty() && is_alone) {
            load_lone_variant(descriptor);
        }
        for (const DescribedInterface& interface : descriptor.interfaces) {
            requirements.push_back(interface.element.attribute("name"));
            load_interface({&descriptor, &interface});
        }
        for (const Element& variant : descriptor.loose_variants) {
            if (const Written provided = provided_by(variant); provided && !is_alone) {
                additions_.extended.push_back(provided.text);
                require(provided, {}, descriptor.file, requirements);
            }
        }
    }

    // Those that were named, and lie in no interface's folder.
    void load_stray_variants(const Descriptor& descriptor) {
        for (const Element& variant : descriptor.loose_variants) {
            const Written provided = provided_by(variant);
            const auto is_provided = [&](const Interface& one) { return one.name.text == provided.text; };
            const auto owner = std::ranges::find_if(application_.interfaces, is_provided);
            if (placed_.contains(&variant)) {
                continue;
            }
            if (!provided) {
                diagnostics_.error(
                    variant.where,
                    "this variant belongs to no interface; add <providedInterface name=\"...\"/>");
            } else if (owner != application_.interfaces.end()) {
                load_variant(variant, descriptor, starting_at(descriptor.file.parent_path()), *owner);
            }
        }
        for (; !pending_.empty(); pending_.pop_front()) {
            load_interface(pending_.front());
        }
    }

    void require(const Written& name, const Written& file, const Path& holder, std::vector<Written>& names) {
        if (contains(additions_.foreign, name.text) && !by_name_.contains(name.text)) {
            return;
        }
        if (!file && contains(given_, name.text)) {
            names.push_back(name);
        } else if (const std::optional<Found> found = find(name, file, holder)) {
            pending_.push_back(*found);
            names.push_back({found->interface->element.attribute("name").text, name.where});
        }
    }

    std::vector<Written> require_for(const Element& implementation, const Descriptor& holder) {
        std::vector<Written> names;
        for (const Element& required : implementation.child("requiredInterfaces").children) {
            const Written name = required.attribute("name");
            const Written file = required.attribute("xmlFile");
            // PEPPHER never read a variant's requirements, so a blank one did no harm there.
            if (!name && !file && &implementation != &holder.program) {
                continue;
            }
            if (!name && !file) {
                diagnostics_.error(name.where, "a required interface has no name; add name and xmlFile");
            } else {
                require(name, file, holder.file, names);
            }
        }
        return names;
    }

    std::optional<Found> find(const Written& name, const Written& file, const Path& holder) {
        std::vector<Path> folders = starting_at(holder.parent_path());
        folders.insert(folders.end(), options_.repositories.begin(), options_.repositories.end());
        folders.push_back(installed_library());
        if (const auto known = by_name_.find(name.text); !file && known != by_name_.end()) {
            return known->second[0];
        }
        const std::optional<Path> path =
            first_existing(file ? file.text : flattened(name.text) + ".xml", folders);
        if (!path) {
            report_absent(name, file, folders);
            return std::nullopt;
        }
        const Location& where = name ? name.where : file.where;
        if (!fs::is_regular_file(*path)) {
            diagnostics_.error(
                where, fmt::format("'{}' is not a file; name the interface's descriptor", shown(*path)));
            return std::nullopt;
        }
        const std::optional<Descriptor>& descriptor = open(*path);
        if (!descriptor) {
            return std::nullopt;
        }
        if (descriptor->interfaces.empty()) {
            diagnostics_.error(
                where,
                fmt::format("'{}' holds no <interface>; name the interface's descriptor", shown(*path)));
            return std::nullopt;
        }
        if (const auto known = by_name_.find(name.text); known != by_name_.end()) {
            for (const Found& found : known->second) {
                if (found.descriptor == &*descriptor) {
                    return found;
                }
            }
        }
        const DescribedInterface& first = descriptor->interfaces[0];
        if (const Written actual = first.element.attribute("name"); name && actual) {
            diagnostics_.error(where, fmt::format("'{}' describes '{}', not '{}'; make the names agree",
                                                  shown(*path), actual.text, name.text));
            diagnostics_.note(actual.where, "the interface is named here");
        }
        return Found{&*descriptor, &first};
    }

    Words names_within_reach(const std::vector<Path>& folders) const {
        Words names = given_;
        for (const auto& [known, places] : by_name_) {
            names.push_back(known);
        }
        for (const Path& folder : folders) {
            for (const Path& candidate :
                 fs::is_directory(folder) ? descriptors_in(folder) : std::vector<Path>{}) {
                names.push_back(candidate.stem());
            }
        }
        return names;
    }

    void report_absent(const Written& name, const Written& file, const std::vector<Path>& folders) {
        if (file) {
            resolve(file, {folders[0], folders[1]}, diagnostics_);
            return;
        }
        // Each guess goes through every name, and nobody reads that far.
        constexpr int most_guesses = 100;
        const Words names = diagnostics_.error_count() < most_guesses ? names_within_reach(folders) : Words();
        diagnostics_.error(
            name.where,
            is_in_code(name.where)
                ? fmt::format("there is no interface '{}'{}", name.text,
                              suggestion(name.text, names, "name or include the file that declares it"))
                : fmt::format("cannot find '{}.xml'{}", name.text,
                              suggestion(name.text, names, "create it, or add its folder with -I")));
    }

    bool has_variants_outside_folder(const Found& found) const {
        return !found.interface->variants.empty() ||
               contains(additions_.extended, found.interface->element.attribute("name").text);
    }

    std::optional<Path> variant_folder(const Found& found) {
        const Element& element = found.interface->element;
        const std::vector<Path> starts = starting_at(found.descriptor->file.parent_path());
        Written name = element.attribute("impPath");
        const bool is_optional = !name && has_variants_outside_folder(found);
        name.text = name ? name.text : flattened(element.attribute("name").text) + "/";
        std::optional<Path> folder =
            is_optional ? first_existing(name.text, starts) : resolve(name, starts, diagnostics_);
        if (folder && !fs::is_directory(*folder)) {
            diagnostics_.error(name.where, "impPath is not a folder; name the one that holds the variants");
            return std::nullopt;
        }
        return folder;
    }

    // With `only`, the variants in other files are passed over.
    void load_interface(const Found found, const Descriptor* only = nullptr) {
        if (!loaded_.insert(found.interface).second) {
            return;
        }
        const Element& element = found.interface->element;
        const bool has_no_misspelling = is_well_spelt(*found.descriptor);
        const int earlier_errors = diagnostics_.error_count();
        Interface interface = read_interface(element, diagnostics_);
        if (!interface.name) {
            diagnostics_.error(element.where,
                               "the interface has no name; add the name that callers will use");
            return;
        }
        std::vector<Path> starts = starting_at(found.descriptor->file.parent_path());
        interface.declaration = read_declaration(element, starts, diagnostics_);
        const std::optional<Path> folder = variant_folder(found);
        if (folder) {
            starts.insert(starts.begin(), *folder);
        } else if (!has_variants_outside_folder(found)) {
            return;
        }
        // A folder that is not needed may yet be made.
        application_.variant_folders.push_back(folder.value_or(starts[0] / interface.identifier()));
        interface.training_code = read_code(element, starts, diagnostics_);
        const bool is_sound = has_no_misspelling && diagnostics_.error_count() == earlier_errors;
        if (folder) {
            std::swap(starts[0], starts[1]);
        }
        if (only != nullptr) {
            load_variants_in(*only, interface);
        } else {
            for (const Element& variant : found.interface->variants) {
                load_variant(variant, *found.descriptor, starts, interface);
            }
        }
        // Interfaces and programs may share a folder with variants.
        for (const Path& file : folder&& only == nullptr ? descriptors_in(*folder) : std::vector<Path>{}) {
            if (file == application_.main_descriptor || is_disabled(options_.disabled_files, file.stem())) {
                continue;
            }
            if (const std::optional<Descriptor>& descriptor = open(file)) {
                load_variants_in(*descriptor, interface);
            }
        }
        if (is_sound) {
            application_.interfaces.push_back(std::move(interface));
        }
    }

    void load_variants_in(const Descriptor& descriptor, Interface& interface) {
        for (const Element& variant : descriptor.loose_variants) {
            load_variant(variant, descriptor, starting_at(descriptor.file.parent_path()), interface);
        }
    }

    void load_variant(const Element& implementation, const Descriptor& holder,
                      const std::vector<Path>& folders, Interface& interface) {
        placed_.insert(&implementation);
        const std::optional<Target> target =
            target_named(implementation.child("targetPlatform").attribute("name").text);
        if (is_disabled(options_.disabled_variants, unqualified(implementation.attribute("name").text)) ||
            is_true(implementation.attribute("disable")) ||
            std::count(options_.disabled_targets.begin(), options_.disabled_targets.end(), target) > 0) {
            return;
        }
        const bool has_no_misspelling = is_well_spelt(holder);
        const int earlier_errors = diagnostics_.error_count();
        if (const Written provided = provided_by(implementation);
            provided && provided.text != interface.name.text) {
            diagnostics_.error(provided.where,
                               fmt::format("this provides '{}', but lies among the variants of '{}'; correct "
                                           "the name, or move the file",
                                           provided.text, interface.name.text));
        }
        Variant variant = read_variant(implementation, folders, diagnostics_);
        variant.requirements = require_for(implementation, holder);
        if (has_no_misspelling && diagnostics_.error_count() == earlier_errors) {
            interface.variants.push_back(std::move(variant));
        }
    }

    // A variant does not say where its interface is described, so look where that is customary.
    void load_lone_variant(const Descriptor& descriptor) {
        const Element& implementation = descriptor.loose_variants[0];
        const Path folder = descriptor.file.parent_path();
        const Written provided = provided_by(implementation);
        const std::string name = provided ? provided.text : folder.filename().string();
        for (const Path& candidate : {folder.parent_path() / (name + ".xml"), folder / (name + ".xml")}) {
            if (!fs::is_regular_file(candidate) || is_true(implementation.attribute("disable"))) {
                continue;
            }
            if (const std::optional<Descriptor>& described = open(candidate);
                described && !described->interfaces.empty()) {
                application_.main_descriptor = candidate;
                const auto named = by_name_.find(name);
                const Found found = named == by_name_.end() ? Found{&*described, described->interfaces.data()}
                                                            : named->second[0];
                application_.requirements.push_back(found.interface->element.attribute("name"));
                load_interface(found, &descriptor);
                return;
            }
        }
        is_well_spelt(descriptor);
        read_variant(implementation, {folder}, diagnostics_);
        diagnostics_.note({}, fmt::format("'{}' was checked without its interface; check that too",
                                          shown(descriptor.file)));
    }

    bool is_disabled(const Words& disabled, const std::string& name) {
        if (!disabled.empty()) {
            candidates_[&disabled].push_back(lower_case(name));
        }
        return contains(disabled, lower_case(name));
    }

    void warn_of_idle_options() {
        append(candidates_[&options_.disabled_variants], additions_.variants);
        for (const Words* disabled : {&options_.disabled_variants, &options_.disabled_files}) {
            const Words& candidates = candidates_[disabled];
            for (const std::string& name : *disabled) {
                // The part after a colon chooses among a tunable's values.
                if (const std::string plain = name.substr(0, name.find(':')); !contains(candidates, plain)) {
                    diagnostics_.warning({}, fmt::format("there is no '{}' to disable{}", plain,
                                                         suggestion(plain, candidates, "check the name")));
                }
            }
        }
    }

    const Options& options_;
    Diagnostics& diagnostics_;
    Application application_;
    Additions additions_;
    Words given_;  // the interfaces of the other front end
    bool has_program_ = false;
    std::set<const Element*> placed_;
    std::map<Path, std::optional<Descriptor>> opened_;  // empty for one that could not be read
    std::map<std::string, std::vector<Found>> by_name_;
    std::map<const Descriptor*, bool> spelling_;
    std::set<const DescribedInterface*> loaded_;
    std::deque<Found> pending_;
    std::map<const Words*, Words> candidates_;  // what each list of disabled names was compared with
};

}  // namespace

Application load(const std::vector<Path>& files, bool wants_program, Diagnostics& diagnostics,
                 const Options& options, const OtherFrontEnd& other) {
    return Loader(files, options, diagnostics).load(wants_program, other);
}

}  // namespace tutti::tool
