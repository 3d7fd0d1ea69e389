#include "models/changes.hpp"

#include <fmt/core.h>

#include <chrono>

#include "models/layout.hpp"
#include "support/files.hpp"
#include "support/notice.hpp"

namespace tutti::tool {
namespace {

using runtime::Cell;
using runtime::Document;
using runtime::Warmth;

void spare(const Path& file) {
    runtime::notice(fmt::format("'{}' is left alone: a newer Tutti wrote it", printable(shown(file))));
}

/// Samples are never pooled, so that a second import finds nothing to add.
bool add_missing(runtime::Model& own, const runtime::Model& given) {
    runtime::Cells present;
    for (const Cell& cell : own.cells()) {
        present.find_or_make(cell.at).warmth = cell.warmth;
    }
    bool has_changed = false;
    for (const Cell& cell : given.cells()) {
        const Cell* there = present.find(cell.at);
        if (there != nullptr && (there->warmth == Warmth::warm || cell.warmth == Warmth::cold)) {
            continue;
        }
        const std::size_t before = present.all().size();
        present.find_or_make(cell.at).warmth = cell.warmth;
        // A full model would give up one of its own cells for this one.
        if (there == nullptr && present.all().size() == before) {
            break;
        }
        own.restore(cell);
        own.runs_since_change = std::max(own.runs_since_change, given.runs_since_change);
        has_changed = true;
    }
    return has_changed;
}

bool add_missing(Document& own, const Document& given) {
    bool has_changed = false;
    for (const auto& [key, model] : given.models) {
        has_changed = add_missing(own.models[key], model) || has_changed;
    }
    return has_changed;
}

std::int64_t now_ns() {
    return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

bool merge_file(const runtime::LockedFolder& folder, const Path& file, const Stored& given) {
    std::optional<Document> own;
    try {
        if (const std::optional<std::string> text = runtime::read_file(file)) {
            own = runtime::parse_document(*text);
        }
    } catch (const runtime::NewerFormat&) {
        spare(file);
        return false;
    } catch (const runtime::Damaged& fault) {
        runtime::notice(fmt::format("'{}' is replaced: {}", printable(shown(file)), fault.what()));
    }
    if (own && own->subject != given.subject()) {
        runtime::notice(fmt::format("'{}' is left alone: it is for another context", printable(shown(file))));
        return false;
    }
    if (own && !add_missing(*own, given.document)) {
        return false;
    }
    // Times tell which version of a variant is the latest, and an import must not upset that.
    const std::int64_t changed_ns =
        std::max(own ? changed_ns_of(file) : 0, std::min(given.changed_ns, now_ns()));
    folder.replace(file.filename(), runtime::render(own ? *own : given.document));
    set_changed(file, changed_ns);
    return true;
}

}  // namespace

std::size_t merge_into(const Path& store, const Collection& collection) {
    std::map<Path, std::vector<const Stored*>> by_folder;
    for (const Stored& one : collection) {
        by_folder[(store / one.machine / place_of(one.subject())).parent_path()].push_back(&one);
    }
    // A folder that cannot be written should stop the import before any model has changed.
    for (const auto& entry : by_folder) {
        const runtime::LockedFolder trial(entry.first);
    }
    std::size_t count = 0;
    for (const auto& [path, files] : by_folder) {
        const runtime::LockedFolder folder(path);
        for (const Stored* one : files) {
            count += merge_file(folder, path / place_of(one->subject()).filename(), *one) ? 1 : 0;
        }
    }
    return count;
}

std::size_t forget(const Collection& collection) {
    std::size_t count = 0;
    for (const Stored& one : collection) {
        if (one.is_newer_format) {
            spare(one.file);
            continue;
        }
        // The folder stays, since another process may be waiting for the lock in it.
        const runtime::LockedFolder folder(one.file.parent_path());
        count += std::filesystem::remove(one.file) ? 1 : 0;
    }
    return count;
}

Collection older_versions(const Collection& collection) {
    Collection older;
    std::ranges::copy_if(collection, std::back_inserter(older), [&](const Stored& one) {
        return latest_version(collection, one).code_hash() != one.code_hash();
    });
    return older;
}

}  // namespace tutti::tool
