// Files of models as the tool sees them, whether they lie in a store or in an export.
#pragma once

#include <cstdint>

#include "base/system.hpp"
#include "perfmodel/store.hpp"

namespace tutti::tool {

struct Stored {
    std::string machine;
    Path file;  ///< that it was read from
    runtime::Document document;
    std::int64_t changed_ns = 0;  ///< since 1970
    /// Why it cannot be used, if so. Its names are then only what its path suggests.
    std::string trouble = {};
    bool is_newer_format = false;

    const runtime::Subject& subject() const { return document.subject; }
    bool is_of_links() const { return subject().interface.empty(); }
    /// The fingerprint without the digits for flags given to make.
    std::string code_hash() const;
    std::size_t points() const;
};

using Collection = std::vector<Stored>;

/// TUTTI_HOME/models. Throws if there is no home folder.
Path own_store();

/// Every machine's files under a folder like own_store(), which need not exist.
Collection read_store(const Path& folder);
Collection read_machine(const Path& folder);

/// Where a document belongs below a machine's folder, whatever its names hold. Empty if it belongs nowhere.
Path place_of(const runtime::Subject& subject);

/// Zero if there is no such file.
std::int64_t changed_ns_of(const Path& file);
void set_changed(const Path& file, std::int64_t changed_ns);

Words machines_in(const Collection& collection);

/// These throw if a name matches nothing, and suggest the near one. A template's name stands for all its
/// instances, and a variant's for all the values of its tunables.
Collection of_machine(Collection collection, const std::string& machine);
Collection of_interfaces(Collection collection, const Words& names);
Collection of_variant(Collection collection, const std::string& name);

/// An interface's name without a template's arguments.
std::string name_in(const std::string& title);

/// The version of the same variant that changed last; `one` itself if it has trouble.
const Stored& latest_version(const Collection& collection, const Stored& one);

/// Of the files for one variant's code under several flags: the latest, unless it is scant beside another.
const Stored& best_of(const std::vector<const Stored*>& versions);

/// For each variant: its latest code, under the flags that it is best trained with.
std::vector<const Stored*> files_to_show(const Collection& collection);

}  // namespace tutti::tool
