// What a composition needs to be part of a CMake target, and to be known to other compositions.

#include <fmt/core.h>

#include <algorithm>

#include "emit/calls.hpp"

namespace tutti::tool {
namespace {

// One object, so that a static library's registrations and trampolines are linked with whatever is used.
// Its trampolines become local, since another library may have some of those names.
// The flags are for the compiler to read with @FILE, since only make can expand them.
constexpr std::string_view merging = R"make(
command.@goal@ = @compiler@ -r -nostdlib @objects@ -o tutti-glue/@goal@.o && \
    $(OBJCOPY) @private_symbols@ tutti-glue/@goal@.o && \
    printf '%s\n' @link_flags@ | sed 's/[^[:alnum:]_.,=/+-]/\\&/g' > tutti-glue/@goal@.flags
tutti-glue/@goal@.o: @objects@ $(call if_changed,@goal@)
	$(call run,@goal@)
-include $(patsubst %.o,%.d,@objects@)
)make";

}  // namespace

std::string merging_rule(const Plan& plan, std::string_view goal, const std::string& objects,
                         const std::string& link_flags) {
    Words compiler;
    for (const std::string& word : shell_words(plan.own_commands.at(Language::c).compiler.text)) {
        compiler.push_back(make_word(word));
    }
    Words trampolines;
    for (const Entry& entry : plan.entries) {
        const bool is_private =
            goal == library_goal && entry.kind != Entry::Kind::inputs && entry.template_types.empty();
        trampolines.push_back(is_private ? "-L " + entry.symbol : "");
    }
    return fill(merging, {{"private_symbols", joined(trampolines, " ")},
                          {"goal", std::string(goal)},
                          {"compiler", compiler.empty() ? "$(CC)" : joined(compiler, " ")},
                          {"objects", objects},
                          {"link_flags", link_flags}});
}

std::string emit_rehearsals(const Plan& plan, Files& files) {
    std::string text = "#include \"support.h\"\n";
    bool needs_cxx = false;
    for (const Interface& interface : plan.application.interfaces) {
        if (!interface.declaration && !interface.is_template() && is_self_contained(interface)) {
            text += fmt::format("#include \"../{}\"\n", wrapper_file(interface.name.text, plan.options));
            needs_cxx = needs_cxx || interface.has_containers() || !scope_of(interface.name.text).empty();
        }
    }
    std::string suffix = needs_cxx ? ".cpp" : ".c";
    files[in_glue_folder("tutti-rehearsals" + suffix)] = marked(text);
    return suffix;
}

void emit_interface_list(const Plan& plan, Files& files) {
    std::string text;
    for (const Interface& interface : plan.application.interfaces) {
        text +=
            fmt::format("{} {}\n", interface.name.text, settled(interface.name.where.source->name).string());
    }
    files[in_glue_folder(interface_list)] = marked(text);
}

std::map<std::string, Path> interfaces_composed_in(const Path& folder) {
    const Path list = folder / in_glue_folder(interface_list);
    const std::string text = std::filesystem::is_regular_file(list) ? read_file(list) : "";
    std::map<std::string, Path> interfaces;
    for (const std::string_view line : lines_of(text)) {
        if (const std::size_t blank = line.find(' ');
            blank != std::string_view::npos && !is_generated(line)) {
            interfaces[std::string(line.substr(0, blank))] = line.substr(blank + 1);
        }
    }
    return interfaces;
}

}  // namespace tutti::tool
