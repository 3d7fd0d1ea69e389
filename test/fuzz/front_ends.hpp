// What the targets for descriptors and for pragmas share.
#pragma once

#include "../runtime/scratch_folder.hpp"
#include "compose/plan.hpp"
#include "ir/extent.hpp"
#include "target.hpp"

namespace tutti::fuzz {

/// Empty. It lies one level down in a scratch folder, since a variant's interface is looked for above it.
inline tool::Path fresh_folder() {
    static const ScratchFolder scratch;
    static const tool::Path folder = tool::settled(scratch.path) / "application";
    std::filesystem::remove_all(folder);
    std::filesystem::create_directory(folder);
    return folder;
}

/// Whether an item of this list, taken for a path, could lead out of the folder. Such an input is not run.
inline bool leads_outside(const std::string& list) {
    return std::ranges::any_of(tool::comma_separated(list), [](const std::string& item) {
        const std::string path = tool::replaced(item.substr(0, item.find('\0')), "\"", "") + "/";
        return (path.size() > 1 && path[0] == '/') || path.starts_with("../") ||
               path.find("/../") != std::string::npos;
    });
}

inline void check_messages(tool::Diagnostics& diagnostics) {
    const std::string messages = diagnostics.take();
    require(!diagnostics.failed() || messages.find(": error: ") != std::string::npos,
            "a refusal has a message", messages);
}

/// Through validation, and then through what the glue asks about each interface.
inline void follow_on(tool::Application application) {
    tool::Diagnostics diagnostics;
    tool::validate(application, {}, diagnostics);
    check_messages(diagnostics);
    if (diagnostics.failed()) {
        return;
    }
    for (const tool::Interface& interface : application.interfaces) {
        require(tool::is_identifier(interface.identifier()), "an interface has a name", interface.name.text);
        for (const tool::Parameter& parameter : interface.parameters) {
            require(parameter.access != tool::Access::unstated && parameter.extents.size() <= 2,
                    "validation settles access and extents", parameter.name.text);
            for (const tool::Written& extent : parameter.extents) {
                tool::widened(interface, extent.text);
            }
        }
        tool::context_of(interface);
        tool::training_obstacle(interface);
    }
}

}  // namespace tutti::fuzz
