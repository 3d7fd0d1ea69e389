#include "cli/models_command.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/subcommands.hpp"
#include "models/bundle.hpp"
#include "models/changes.hpp"
#include "models/layout.hpp"
#include "models/listing.hpp"
#include "models/predictions.hpp"
#include "probe/description_file.hpp"
#include "support/machine_key.hpp"
#include "support/notice.hpp"

namespace tutti::tool {
namespace {

/// An empty name leaves them all.
Collection of_any(Collection collection, const std::string& machine) {
    return machine.empty() ? collection : of_machine(std::move(collection), machine);
}

/// This machine may have no models yet, but one that is named must have some.
Collection stored_for(const std::string& machine) {
    return machine.empty() ? read_machine(own_store() / runtime::machine_key())
                           : of_machine(read_store(own_store()), machine);
}

/// An unset shell variable must not widen what is forgotten.
std::string refuse_empty(const std::string& text) {
    return text.empty() ? "it is empty" : "";
}

}  // namespace

ModelsCommand::ModelsCommand(CLI::App& app)
    : command_(app.add_subcommand("models", "List, show, export, import and forget what was learnt")),
      listing_(command_->add_subcommand("list", "List the models; this is the default")),
      showing_(command_->add_subcommand("show", "Print an interface's predicted times")),
      exporting_(command_->add_subcommand("export", "Write models to one file")),
      importing_(command_->add_subcommand("import", "Add the models of an export to the store")),
      forgetting_(command_->add_subcommand("forget", "Remove models")) {
    command_->require_subcommand(0, 1);
    command_->footer("Examples: tutti models show saxpy\n          tutti models export trained.json");

    listing_
        ->add_option("FILE", files_,
                     "As for compose: say which of their variants are current, stale or untrained")
        ->check(refuse_empty);
    listing_->footer("Example: tutti models list main.xml");

    showing_->add_option("INTERFACE", interface_, "Its name, or one instance of a template")
        ->check(refuse_empty);
    showing_->add_flag("--links", shows_links_, "Show the times of copies and tasks instead");
    showing_->add_option("--at", context_, "Fix these sizes, hints or categories")
        ->type_name("NAME=VALUE,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    showing_->footer("Example: tutti models show gemm --at m=1000,n=1000,k=64");

    exporting_->add_option("FILE", file_, "A new file, or an earlier export")
        ->required()
        ->check(refuse_empty);
    exporting_->add_option("INTERFACE", interfaces_, "Leave out the other interfaces");
    exporting_->footer("Example: tutti models export trained.json gemm spmv");

    importing_->add_option("FILE", file_, "An export")->required()->check(refuse_empty);
    importing_->add_flag("--as-this-machine", as_this_machine_,
                         "Take another machine's models as this one's");
    importing_->footer("Example: tutti models import trained.json --as-this-machine");

    forgetting_->add_option("INTERFACE", interface_, "Its name, or one instance of a template")
        ->check(refuse_empty);
    forgetting_->add_option("VARIANT", variant_, "Only this variant of it")->check(refuse_empty);
    forgetting_->add_flag("--stale", forgets_stale_,
                          "Only the versions of a variant's code before its latest");
    forgetting_->add_flag("--all", forgets_all_, "All the machine's models");
    forgetting_->footer(
        "Examples: tutti models forget saxpy saxpy_omp\n          tutti models forget --stale");

    for (CLI::App* action : {listing_, showing_, exporting_, importing_, forgetting_}) {
        const bool is_for_one = action == showing_ || action == forgetting_;
        action
            ->add_option("--machine", machine_,
                         is_for_one ? "That machine's models, not this one's" : "Only that machine's models")
            ->type_name("NAME")
            ->check(refuse_empty);
    }
}

void ModelsCommand::check_call() const {
    parse_context(context_);
    if (showing_->parsed() && interface_.empty() != shows_links_) {
        throw std::invalid_argument("'models show' takes either an interface or --links");
    }
    if (forgetting_->parsed() && forgets_all_ == (forgets_stale_ || !interface_.empty())) {
        throw std::invalid_argument("'models forget' takes an interface, --stale, or else --all alone");
    }
}

int ModelsCommand::run(const Options& options) const {
    if (showing_->parsed()) {
        show();
    } else if (exporting_->parsed()) {
        export_file();
    } else if (importing_->parsed()) {
        import_file();
    } else if (forgetting_->parsed()) {
        forget_some();
    } else {
        return list(options);
    }
    return exit_done;
}

int ModelsCommand::list(const Options& options) const {
    if (!files_.empty()) {
        Options quiet = options;
        quiet.is_checking = false;
        const std::optional<Plan> plan = plan_of(files_, !options.library, quiet);
        if (plan) {
            print_standings(stored_for(machine_), *plan);
        }
        return plan ? exit_done : exit_fault;
    }
    const Collection collection = of_any(read_store(own_store()), machine_);
    if (collection.empty()) {
        fmt::print("There are no models in {}; 'tutti train' makes some.\n", own_store().string());
    }
    print_listing(collection);
    return exit_done;
}

void ModelsCommand::show() const {
    if (shows_links_) {
        print_links(stored_for(machine_), parse_context(context_));
    } else {
        const Collection collection = of_interfaces(stored_for(machine_), {interface_});
        print_predictions(collection, parse_context(context_),
                          runtime::stored_description(own_store().parent_path(), collection.at(0).machine));
    }
}

void ModelsCommand::export_file() const {
    const Collection all = of_any(read_store(own_store()), machine_);
    Collection chosen = interfaces_.empty() ? all : of_interfaces(all, interfaces_);
    // No choice of device is sound without the cost of reaching it.
    const Words machines = machines_in(chosen);
    std::ranges::copy_if(all, std::back_inserter(chosen), [&](const Stored& one) {
        return !interfaces_.empty() && one.is_of_links() && contains(machines, one.machine);
    });
    std::erase_if(chosen, [](const Stored& one) {
        if (!one.trouble.empty()) {
            runtime::notice(printable(fmt::format("'{}' is left out: {}", shown(one.file), one.trouble)));
        }
        return !one.trouble.empty();
    });
    if (chosen.empty()) {
        throw std::runtime_error(
            fmt::format("there are no models in {}; 'tutti train' makes some", own_store().string()));
    }
    write_export(file_, chosen);
    fmt::print("exported {} of {}\n", counted(chosen.size(), "file"), joined(machines_in(chosen), ", "));
}

void ModelsCommand::import_file() const {
    Collection collection = of_any(read_export(file_), machine_);
    const Words machines = machines_in(collection);
    const std::string here = runtime::machine_key();
    if (as_this_machine_ && machines.size() > 1) {
        throw std::runtime_error(
            fmt::format("'{}' holds models of {}; choose one with --machine", file_, joined(machines, ", ")));
    }
    for (Stored& one : collection) {
        one.machine = as_this_machine_ ? here : one.machine;
    }
    const std::size_t changed = merge_into(own_store(), collection);
    fmt::print("imported {} of {}\n", changed, counted(collection.size(), "file"));
    if (!as_this_machine_ && !machines.empty() && !contains(machines, here)) {
        runtime::notice(fmt::format(
            "these models are of {}, and this machine is {}; to use them here, add --as-this-machine",
            joined(machines, ", "), here));
    }
}

void ModelsCommand::forget_some() const {
    Collection chosen = stored_for(machine_);
    if (!interface_.empty()) {
        chosen = of_interfaces(std::move(chosen), {interface_});
    }
    if (!variant_.empty()) {
        chosen = of_variant(std::move(chosen), variant_);
    }
    const std::size_t count = forget(forgets_stale_ ? older_versions(chosen) : chosen);
    fmt::print("forgot {} of {}\n", counted(count, "file"), machine_or_this());
}

std::string ModelsCommand::machine_or_this() const {
    return machine_.empty() ? runtime::machine_key() : machine_;
}

}  // namespace tutti::tool
