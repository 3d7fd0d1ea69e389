#include "xml/loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

Written provided_by(const Element& implementation) {
    const std::vector<Element>& provided = implementation.child("providedInterfaces").children;
    return provided.empty() ? Written{} : provided[0].attribute("name");
}

bool is_main(const Element& implementation) {
    if (const Written provided = provided_by(implementation)) {
        return lower_case(provided.text) == "main";
    }
    return lower_case(implementation.attribute("name").text) == "main" ||
           (implementation.child("requiredInterfaces") && !implementation.child("targetPlatform"));
}

std::vector<Path> descriptors_in(const Path& folder) {
    std::vector<Path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const Path& file = entry.path();
        if (file.extension() == ".xml" && file.stem().string().find('.') == std::string::npos &&
            entry.is_regular_file()) {
            files.push_back(file);
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

class Loader {
public:
    Loader(const Path& first, Diagnostics& diagnostics) : diagnostics_(diagnostics) {
        application_.main_descriptor = settled(first);
    }

    Application load(bool wants_program) {
        const Path file = application_.main_descriptor;
        const std::optional<Element> component = open(file);
        if (!component) {
            return std::move(application_);
        }
        const Element& implementation = component->child("implementation");
        if (implementation && (is_main(implementation) || (wants_program && !provided_by(implementation)))) {
            load_main(*component, file);
        } else if (wants_program) {
            diagnostics_.error(component->children[0].where,
                               fmt::format("this describes {}, not a program; name the main descriptor, or "
                                           "use 'tutti check'",
                                           implementation ? "a variant" : "an interface"));
        } else if (implementation) {
            load_lone_variant(*component, file);
        } else {
            load_interface(*component, file);
        }
        for (; !requirements_.empty(); requirements_.pop_front()) {
            load_requirement(requirements_.front());
        }
        return std::move(application_);
    }

private:
    struct Requirement {
        Written name;
        Path file;
    };

    std::vector<Path> starting_at(const Path& folder) const {
        return {folder, application_.main_descriptor.parent_path()};
    }

    std::optional<Element> open(const Path& file) {
        application_.descriptors.push_back(file);
        std::optional<Element> root = parse_xml(shown(file), read_file(file), diagnostics_);
        if (root && root->name != "component") {
            diagnostics_.error(root->where,
                               fmt::format("a descriptor's root is <component>, not <{}>; rename "
                                           "the element, or move the file away",
                                           root->name));
            return std::nullopt;
        }
        if (root &&
            static_cast<bool>(root->child("interface")) == static_cast<bool>(root->child("implementation"))) {
            check_vocabulary(*root, false, diagnostics_);
            diagnostics_.error(root->where,
                               "a descriptor holds one <interface> or one <implementation>; give each a file "
                               "of its own");
            return std::nullopt;
        }
        return root;
    }

    void load_main(const Element& component, const Path& file) {
        check_vocabulary(component, true, diagnostics_);
        const Element& implementation = component.child("implementation");
        const int earlier_errors = diagnostics_.error_count();
        application_.code = read_code(implementation, {file.parent_path()}, diagnostics_);
        if (diagnostics_.error_count() == earlier_errors) {
            application_.program = read_program_name(implementation);
        }
        require_for(implementation, file);
    }

    void require_for(const Element& implementation, const Path& file) {
        for (const Element& required : implementation.child("requiredInterfaces").children) {
            const Written name = required.attribute("name");
            Written descriptor = required.attribute("xmlFile");
            if (!name && !descriptor) {
                diagnostics_.error(name.where, "a required interface has no name; add name and xmlFile");
                continue;
            }
            descriptor.text = descriptor ? descriptor.text : name.text + ".xml";
            if (const auto found = resolve(descriptor, starting_at(file.parent_path()), diagnostics_)) {
                requirements_.push_back({name ? name : Written{{}, descriptor.where}, *found});
            }
        }
    }

    void load_requirement(const Requirement& requirement) {
        const auto [entry, is_new] =
            interface_names_.try_emplace(std::filesystem::canonical(requirement.file));
        if (is_new) {
            const std::optional<Element> component = open(requirement.file);
            if (component && component->child("interface")) {
                load_interface(*component, requirement.file);
            } else if (component) {
                diagnostics_.error(requirement.name.where,
                                   fmt::format("'{}' holds no <interface>; name the interface's descriptor",
                                               shown(requirement.file)));
            }
        }
        const Written& actual = entry->second;
        if (requirement.name && actual && actual.text != requirement.name.text) {
            diagnostics_.error(requirement.name.where,
                               fmt::format("'{}' describes '{}', not '{}'; make the names agree",
                                           shown(requirement.file), actual.text, requirement.name.text));
            diagnostics_.note(actual.where, "the interface is named here");
        }
    }

    // With `only_variant`, the interface's other variants are passed over.
    void load_interface(const Element& component, const Path& file, const Path& only_variant = {}) {
        const int earlier_errors = diagnostics_.error_count();
        check_vocabulary(component, false, diagnostics_);
        const Element& element = component.child("interface");
        Interface interface = read_interface(element, diagnostics_);
        interface_names_[std::filesystem::canonical(file)] = interface.name;
        if (!interface.name) {
            diagnostics_.error(element.where,
                               "the interface has no name; add the name that callers will use");
            return;
        }
        Written folder_name = element.attribute("impPath");
        folder_name.text = folder_name ? folder_name.text : interface.name.text + "/";
        const std::optional<Path> folder =
            resolve(folder_name, starting_at(file.parent_path()), diagnostics_);
        if (!folder) {
            return;
        }
        if (!std::filesystem::is_directory(*folder)) {
            diagnostics_.error(folder_name.where,
                               "impPath is not a folder; name the one that holds the variants");
            return;
        }
        interface.training_code = read_code(
            element, {*folder, file.parent_path(), application_.main_descriptor.parent_path()}, diagnostics_);
        const bool is_sound = diagnostics_.error_count() == earlier_errors;
        application_.variant_folders.push_back(*folder);
        for (const Path& descriptor :
             only_variant.empty() ? descriptors_in(*folder) : std::vector{only_variant}) {
            if (descriptor != application_.main_descriptor || descriptor == only_variant) {
                load_variant(descriptor, interface);
            }
        }
        if (is_sound) {
            application_.interfaces.push_back(std::move(interface));
        }
    }

    void load_variant(const Path& file, Interface& interface) {
        const int earlier_errors = diagnostics_.error_count();
        const std::optional<Element> component = open(file);
        if (!component) {
            return;
        }
        // Interfaces and programs may share a folder with variants.
        const Element& implementation = component->child("implementation");
        if (!implementation || is_main(implementation) || is_true(implementation.attribute("disable"))) {
            return;
        }
        check_vocabulary(*component, false, diagnostics_);
        if (const Written provided = provided_by(implementation);
            provided && provided.text != interface.name.text) {
            diagnostics_.error(provided.where,
                               fmt::format("this provides '{}', but lies among the variants of '{}'; correct "
                                           "the name, or move the file",
                                           provided.text, interface.name.text));
        }
        Variant variant = read_variant(implementation, starting_at(file.parent_path()), diagnostics_);
        require_for(implementation, file);
        if (diagnostics_.error_count() == earlier_errors) {
            interface.variants.push_back(std::move(variant));
        }
    }

    // A variant does not say where its interface is described, so look where that is customary.
    void load_lone_variant(const Element& component, const Path& file) {
        const Element& implementation = component.child("implementation");
        const Path folder = file.parent_path();
        const Written provided = provided_by(implementation);
        const std::string name = (provided ? provided.text : folder.filename().string()) + ".xml";
        for (const Path& candidate : {folder.parent_path() / name, folder / name}) {
            const auto described =
                std::filesystem::is_regular_file(candidate) ? open(candidate) : std::nullopt;
            if (described && described->child("interface") && !is_true(implementation.attribute("disable"))) {
                application_.main_descriptor = candidate;
                load_interface(*described, candidate, file);
                return;
            }
        }
        check_vocabulary(component, false, diagnostics_);
        read_variant(implementation, {folder}, diagnostics_);
        diagnostics_.note({},
                          fmt::format("'{}' was checked without its interface; check that too", shown(file)));
    }

    Diagnostics& diagnostics_;
    Application application_;
    std::deque<Requirement> requirements_;
    std::map<Path, Written> interface_names_;  // by descriptor; empty for one that could not be read
};

}  // namespace

Application load_application(const Path& main_descriptor, Diagnostics& diagnostics) {
    return Loader(main_descriptor, diagnostics).load(true);
}

Application load_any(const Path& descriptor, Diagnostics& diagnostics) {
    return Loader(descriptor, diagnostics).load(false);
}

}  // namespace tutti::tool
