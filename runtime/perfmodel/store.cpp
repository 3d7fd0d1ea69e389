#include "perfmodel/store.hpp"

#include <fmt/core.h>

#include <cctype>
#include <utility>

#include "perfmodel/built_in.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"
#include "support/notice.hpp"

namespace tutti::runtime {
namespace {

std::string file_name_for(std::string name) {
    std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    return name.substr(0, 100);
}

Document parse_for(const Subject& subject, const std::string& text) {
    Document document = parse_document(text);
    if (document.subject.sizes != subject.sizes || document.subject.hints != subject.hints) {
        throw Damaged("it is for another context");
    }
    document.subject = subject;
    return document;
}

Document with_unsaved(Document stored, const ModelFile& file) {
    for (const auto& [key, model] : file.models) {
        stored.models[key].absorb_unsaved(model);
    }
    stored.fault = file.fault_is_unsaved ? file.fault : stored.fault;
    return stored;
}

/// What the file should hold, given the text that it has.
Document merged(const ModelFile& file, const std::optional<std::string>& text) {
    try {
        if (text) {
            return with_unsaved(parse_for(file.subject, *text), file);
        }
    } catch (const Damaged&) {  // NOLINT(bugprone-empty-catch): loading it gave the notice
    }
    return file.has_built_in ? with_unsaved({file.subject, {}, {}}, file)
                             : Document{file.subject, file.models, file.fault};
}

}  // namespace

std::filesystem::path folder_of_interface(const std::string& title) {
    // Different types, such as `int*` and `int&`, can come out as the same file name.
    const std::string name = file_name_for(title);
    return name == title ? name : fmt::format("{}-{:08x}", name, stable_hash(title) >> 32U);
}

std::filesystem::path path_of_variant(const Subject& subject) {
    return folder_of_interface(subject.interface) /
           fmt::format("{}-{}.json", file_name_for(subject.variant), file_name_for(subject.fingerprint));
}

ModelFile Store::load(const std::filesystem::path& path, const Subject& subject) const {
    ModelFile file = load_stored(path, subject);
    if (const std::optional<Document> built_in = devices_.empty() ? std::nullopt : built_in_for(subject)) {
        fill_gaps(file, *built_in, devices_);
        file.has_built_in = true;
    }
    return file;
}

ModelFile Store::load_stored(const std::filesystem::path& path, const Subject& subject) const {
    try {
        if (const std::optional<std::string> text =
                folder_.empty() ? std::nullopt : read_file(folder_ / path)) {
            return {parse_for(subject, *text), path};
        }
    } catch (const std::runtime_error& fault) {
        notice(fmt::format("the model {} is not used: {}", (folder_ / path).string(), fault.what()));
    }
    return {{subject, {}, {}}, path};
}

bool Store::save(ModelFile& file) {
    if (!file.fault_is_unsaved &&
        std::ranges::none_of(file.models, [](const auto& entry) { return entry.second.has_unsaved(); })) {
        return true;
    }
    // A program that brings its models was built to do without a store.
    if (folder_.empty() && has_built_in_models()) {
        return false;
    }
    const std::filesystem::path path = folder_ / file.path;
    try {
        if (folder_.empty()) {
            throw std::runtime_error("there is no home folder");
        }
        const LockedFolder folder(path.parent_path());
        folder.replace(path.filename(), render(merged(file, read_file(path))));
    } catch (const NewerFormat&) {
        return false;
    } catch (const std::runtime_error& fault) {
        if (!std::exchange(told_unwritable_, true)) {
            notice(fmt::format(
                "what this run learnt is not kept ({}); set TUTTI_HOME to a writable folder with room",
                fault.what()));
        }
        when_unwritable();
        return false;
    }
    for (auto& entry : file.models) {
        entry.second.mark_saved();
    }
    file.fault_is_unsaved = false;
    return true;
}

}  // namespace tutti::runtime
