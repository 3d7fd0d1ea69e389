#include "gather/attach.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ir/files.hpp"

namespace tutti::tool {
namespace {

class Attacher {
public:
    Attacher(Application& application, const BuildFlags& build, Diagnostics& diagnostics)
        : application_(application),
          listed_(application.code.sources),
          build_(build),
          diagnostics_(diagnostics) {}

    void attach(AnnotatedVariant& annotated, Interface& interface) {
        Variant& variant = annotated.variant;
        use_interfaces_names(annotated, interface);
        if (variant.launch) {
            variant.code.search_folders = application_.code.search_folders;
            return interface.variants.push_back(std::move(variant));
        }
        Source source = source_of(annotated, interface);
        source.where = variant.name.where;
        source.is_compiled = !is_header(source.file);
        // With no file to define it, a plain function is entered from a compilation of its header.
        if (!source.is_compiled && !interface.is_template()) {
            variant.is_template = {"template", variant.name.where};
        }
        Uses& uses = uses_[source.file];
        uses.has_plain = uses.has_plain || !interface.is_template();
        uses.is_for_host =
            uses.is_for_host || variant.target == Target::cpu || variant.target == Target::openmp;
        if (interface.is_template() && interface.instances.empty() && source.is_compiled) {
            uses.included = variant.name;
        }
        if (variant.target == Target::opencl && variant.code.sources.empty()) {
            find_kernels(source.file, variant);
        }
        variant.code.sources.insert(variant.code.sources.begin(), source);
        variant.code.search_folders = application_.code.search_folders;
        interface.variants.push_back(std::move(variant));
    }

    void trim_own_code(const std::set<Path>& left_out) {
        std::erase_if(application_.code.sources, [&](const Source& source) {
            const auto found = uses_.find(source.file);
            if (found == uses_.end()) {
                return left_out.contains(source.file) || holds_kernels(source.file);
            }
            const Uses& uses = found->second;
            const bool is_needed = uses.has_plain || defines(source.file, "main");
            if (uses.included && is_needed) {
                diagnostics_.error(
                    uses.included.where,
                    "this template is compiled with its callers, and so would the rest of its file be; "
                    "move it to a header, or give the interface instances(float; double)");
            }
            return (uses.included || !uses.is_for_host) && !defines(source.file, "main");
        });
    }

private:
    struct Uses {
        bool has_plain = false;
        bool is_for_host = false;
        Written included;
    };

    bool defines(const Path& file, const std::string& function) {
        const auto [entry, is_new] = mentions_.try_emplace(file);
        if (is_new) {
            add_mentions(read_file(file), entry->second);
        }
        return entry->second[unqualified(function)] == Mention::defined;
    }

    Source source_of(const AnnotatedVariant& annotated, const Interface& interface) {
        auto found = std::ranges::find_if(listed_, [&](const Source& source) {
            return !annotated.is_definition && is_compilable(source.file) &&
                   defines(source.file, annotated.variant.name.text);
        });
        found = found != listed_.end() ? found : std::ranges::find(listed_, annotated.file, &Source::file);
        if (found != listed_.end() && !is_header(found->file)) {
            return *found;
        }
        const Language language = annotated.variant.target == Target::cuda                  ? Language::cuda
                                  : interface.declaration && !interface.declaration->is_cxx ? Language::c
                                                                                            : Language::cxx;
        return build_.header_as(language, {.file = annotated.file, .where = {}, .command = {}});
    }

    // The variant may call its parameters what it likes.
    void use_interfaces_names(AnnotatedVariant& annotated, const Interface& interface) {
        const std::size_t count = std::min(annotated.parameters.size(), interface.parameters.size());
        // In a kernel this is an error, and is reported later.
        for (std::size_t i = 0; i < count && !annotated.variant.launch; ++i) {
            if (const std::size_t meant = interface.find(annotated.parameters[i]).value_or(i); meant != i) {
                diagnostics_.warning(annotated.variant.name.where,
                                     fmt::format("'{}' is parameter {} here, and {} in the interface; "
                                                 "arguments go by position, so reorder or rename it",
                                                 annotated.parameters[i], i + 1, meant + 1));
            }
        }
        for (std::vector<Written>* texts :
             {&annotated.variant.constraints, &annotated.variant.prepare_inputs}) {
            for (Written& written : *texts) {
                for (std::size_t i = 0; i < count; ++i) {
                    written.text =
                        with_name_replaced(written.text, annotated.parameters[i], fmt::format("tutti_{}", i));
                }
                for (std::size_t i = 0; i < count; ++i) {
                    written.text = with_name_replaced(written.text, fmt::format("tutti_{}", i),
                                                      interface.parameters[i].name.text);
                }
            }
        }
    }

    // Those that define a kernel which the source names in quotes, or else the one of the source's own name.
    void find_kernels(const Path& source, Variant& variant) {
        const std::string text = read_file(source);
        std::vector<Path> files;
        for (const Token& token : tokens_of(text)) {
            const std::string name(token.text.substr(1, token.text.size() - 2));
            for (const Source& listed : token.kind == Token::Kind::quoted ? listed_ : std::vector<Source>()) {
                if (holds_kernels(listed.file) && defines(listed.file, name) &&
                    std::ranges::count(files, listed.file) == 0) {
                    files.push_back(listed.file);
                }
            }
        }
        if (const Path namesake = Path(source).replace_extension(".cl");
            files.empty() && std::filesystem::exists(namesake)) {
            files.push_back(namesake);
        }
        if (files.empty() && text.find("opencl_kernel") != std::string::npos) {
            diagnostics_.error(variant.name.where,
                               fmt::format("no file holds the kernels of '{}'; add kernels(\"file.cl\")",
                                           variant.name.text));
        }
        for (const Path& file : files) {
            variant.code.sources.push_back({.file = file, .where = variant.name.where, .command = {}});
        }
    }

    Application& application_;
    const std::vector<Source> listed_;
    const BuildFlags& build_;
    Diagnostics& diagnostics_;
    std::map<Path, Uses> uses_;
    std::map<Path, Mentions> mentions_;
};

}  // namespace

void attach_variants(Scan scanned, Application& application, const BuildFlags& build,
                     Diagnostics& diagnostics) {
    Attacher attacher(application, build, diagnostics);
    const auto interface_named = [&](const std::string& name) {
        return std::ranges::find_if(application.interfaces,
                                    [&](const Interface& one) { return one.name.text == name; });
    };
    for (AnnotatedVariant& variant : scanned.annotations.variants) {
        if (const auto interface = interface_named(variant.provides.text);
            interface != application.interfaces.end()) {
            attacher.attach(variant, *interface);
        }
    }
    Words names;
    for (const Interface& interface : application.interfaces) {
        names.push_back(interface.name.text);
    }
    for (const Written& provided : scanned.left_out_for_devices) {
        if (const auto interface = interface_named(name_meant(provided.text, "", names));
            interface != application.interfaces.end()) {
            interface->device_variant = provided;
        }
    }
    for (const Written& function : scanned.annotations.plain_definitions) {
        const auto interface = interface_named(function.text);
        // In C++ it may be an overload, and then only the linker can tell.
        if (interface != application.interfaces.end() && interface->declaration &&
            Path(function.where.source->name).extension() == ".c") {
            diagnostics.error(
                function.where,
                fmt::format(
                    "this defines the interface '{0}' itself; put '#pragma tutti variant({0})' before it",
                    function.text));
        }
    }
    attacher.trim_own_code(scanned.left_out);
}

}  // namespace tutti::tool
