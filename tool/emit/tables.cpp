// The constant tables that describe each interface to the runtime, and how to train it.

#include <fmt/core.h>

#include <algorithm>

#include "compose/commands.hpp"
#include "emit/emit.hpp"
#include "emit/members.hpp"
#include "ir/extent.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view tables_file = R"(#include <tutti/platform.h>
#include <tutti/variant.h>

#include "support.h"

/* The makefile sets these to digits that stand for the flags given to make, if there are any. */
#ifndef TUTTI_HOST_FLAGS
#define TUTTI_HOST_FLAGS
#endif
#ifndef TUTTI_NVCC_FLAGS
#define TUTTI_NVCC_FLAGS
#endif
#define TUTTI_QUOTE(digits) #digits
#define TUTTI_DIGITS(digits) TUTTI_QUOTE(digits)
@globals@@interfaces@
__attribute__((constructor(101))) static void tutti_register_interfaces(void) {
@registrations@}
@models@)";

constexpr std::string_view thread_count = R"(
/* PEPPHER's name for the number of threads, for callers in C and in C++. */
__attribute__((weak)) int get_omp_num_threads(void) {
    return tutti_num_threads();
}
__attribute__((weak)) int tutti_get_omp_num_threads_for_cxx(void) __asm__("_Z19get_omp_num_threadsv");
int tutti_get_omp_num_threads_for_cxx(void) {
    return tutti_num_threads();
}
)";

constexpr std::string_view interface_table = R"(
/* @name@ */
@definitions@
static void* tutti_@name@_state;

TUTTI_VISIBLE const tutti_interface @table@ = {
    "@title@",
    @parameters@,
    @context@,
    @variants@,
    &tutti_@name@_state,
    NULL,
    @tolerance@,
    @counts_flops@,
    @has_costs@,
};
)";

constexpr std::string_view opencl_table = R"(static const tutti_opencl @name@ = {
    @source@,
    @kernel@, @program_global@, @kernel_global@, @queue_global@, @options@,
};
)";

constexpr std::string_view variant_row = R"({"@name@", @target@, "@fingerprint@" TUTTI_DIGITS(@flags@),
     @run@, @prepare@, @inputs@, @opencl@, @async@, @constraints@, @suits@, @links_library@, @asks_for_start@})";

constexpr std::string_view platform_test = R"(static int @name@(void) {
    return @conditions@;
}
)";

constexpr std::string_view trainer_file = R"(#include <stdio.h>
#include <stdlib.h>

#include "support.h"
@definitions@
/* The linker starts the trainer here, in place of the program's own main. */
int __wrap_main(int argc, char** argv);
int __wrap_main(int argc, char** argv) {
    return @train@(argc, argv, @plans@);
}
)";

constexpr std::string_view instance_trainer = R"(
/* Replaces the plan of each template by one for each of its instances. */
static int tutti_train_instances(int argc, char** argv, const tutti_training* plans, size_t plan_count) {
    tutti_instance* const lists[] = {@lists@};
    size_t count = plan_count;
    for (size_t i = 0; i < plan_count; ++i) {
        for (const tutti_instance* instance = lists[i]; instance; instance = instance->next) {
            ++count;
        }
    }
    tutti_training* all = (tutti_training*)calloc(count, sizeof *all);
    if (!all) {
        perror("tutti");
        return 1;
    }
    count = 0;
    for (size_t i = 0; i < plan_count; ++i) {
        if (!lists[i]) {
            all[count++] = plans[i];
        }
        for (const tutti_instance* instance = lists[i]; instance; instance = instance->next) {
            all[count] = plans[i];
            all[count].interface = instance->table;
            all[count++].rehearse = instance->rehearse ? instance->rehearse : plans[i].rehearse;
        }
    }
    const int status = tutti_train(argc, argv, all, count);
    free(all);
    return status;
}
)";

// Defines the array, and returns a pointer to it with its length. C has no empty arrays.
std::string add_array(std::string& definitions, std::string_view type, const std::string& name,
                      const Words& rows) {
    if (rows.empty()) {
        return "NULL, 0";
    }
    definitions +=
        fmt::format("\nstatic const {} {}[] = {{\n    {},\n}};\n", type, name, joined(rows, ",\n    "));
    return fmt::format("{}, {}", name, rows.size());
}

const char* spelling(Target target) {
    return target == Target::cpu      ? "TUTTI_CPU"
           : target == Target::openmp ? "TUTTI_OPENMP"
           : target == Target::cuda   ? "TUTTI_CUDA"
                                      : "TUTTI_OPENCL";
}

const char* spelling(Access access) {
    return access == Access::value       ? "TUTTI_VALUE"
           : access == Access::read      ? "TUTTI_READ"
           : access == Access::overwrite ? "TUTTI_OVERWRITE"
                                         : "TUTTI_READWRITE";
}

const char* spelling(Parameter::Role role) {
    return role == Parameter::Role::csr_offsets   ? "TUTTI_CSR_OFFSETS"
           : role == Parameter::Role::csr_columns ? "TUTTI_CSR_COLUMNS"
                                                  : "TUTTI_PLAIN";
}

const char* spelling(Meaning meaning) {
    return meaning == Meaning::size   ? "TUTTI_SIZE"
           : meaning == Meaning::hint ? "TUTTI_HINT"
                                      : "TUTTI_CATEGORY";
}

// Counted from one, the parameter that carries the stride: a row width, or the container itself.
std::size_t stride_group_of(const Interface& interface, const Parameter& parameter) {
    if (!parameter.row_width && parameter.container != Container::matrix) {
        return 0;
    }
    return interface.find((parameter.row_width ? parameter.row_width : parameter.name).text).value_or(0) + 1;
}

std::string string_or_null(const std::string& text) {
    return text.empty() ? "NULL" : c_string(text);
}

std::string address_of(const Written& global) {
    return global ? "&" + global.text : "NULL";
}

// One that does the work, and is not just part of a language or a target.
bool links_library(const Variant& variant) {
    return std::ranges::any_of(option_values(variant.code.link.flags.text, "-l"),
                               [](const std::string& name) {
                                   return !contains({"m", "c", "dl", "rt", "pthread", "stdc++", "gfortran",
                                                     "gomp", "omp", "cuda", "cudart", "OpenCL"},
                                                    name);
                               });
}

// A variant with no source of its own is compiled with any of the others.
bool asks_for_start(const Plan& plan, const Variant& variant) {
    const auto asks = [](const Unit& unit) {
        return std::ranges::any_of(unit.files, [](const ProjectFile& file) {
            // Where Tutti is a folder of the project, its own headers are among these.
            return file.text.find("part_start") != std::string::npos &&
                   !file.path.string().ends_with("/tutti/variant.h");
        });
    };
    const std::vector<Source>& sources = variant.code.sources;
    if (variant.is_included || std::ranges::none_of(sources, &Source::is_compiled)) {
        return std::ranges::any_of(plan.units, asks);
    }
    return std::ranges::any_of(
        sources, [&](const Source& one) { return one.is_compiled && asks(plan.units[one.unit]); });
}

std::string row_of(const Plan& plan, const Interface& interface, const Variant& variant,
                   std::string& definitions) {
    const std::string run = run_symbol(interface, variant);
    const std::string prepare = prepare_symbol(interface, variant);
    const Identity& identity = plan.identities.at(run);
    // A template's instances fill in their own trampolines.
    const bool has_entries = !interface.is_template();
    definitions += "\n";
    for (const std::string& symbol : {run, variant.prepare ? prepare : ""}) {
        definitions += has_entries && !symbol.empty()
                           ? fmt::format("TUTTI_HIDDEN void {}(const tutti_argument* arguments);\n", symbol)
                           : "";
    }
    const Words& conditions = variant.platform_conditions;
    if (!conditions.empty()) {
        definitions += fill(
            platform_test,
            {{"name", run + "_suits"}, {"conditions", "(" + joined(conditions, ") && (") + ") ? 1 : 0"}});
    }
    Words inputs;
    for (const Written& input : variant.prepare_inputs) {
        inputs.push_back(fmt::format("{} /* {} */", interface.find(input.text).value_or(0), input.text));
    }
    std::string flags_key = identity.uses_nvcc ? "TUTTI_NVCC_FLAGS" : "TUTTI_HOST_FLAGS";
    if (!identity.open_units.empty()) {
        flags_key = run + "_flags";
        definitions += fmt::format("#ifndef {0}\n#define {0}\n#endif\n", flags_key);
    }
    const bool is_opencl = variant.target == Target::opencl;
    if (is_opencl) {
        const OpenclNames& names = variant.opencl;
        // With that, a launch can check its arguments, and name them.
        const std::string options = joined({"-cl-kernel-arg-info", identity.kernel_macros}, " ");
        definitions += fill(opencl_table, {{"name", run + "_opencl"},
                                           {"source", c_string(identity.kernel_source)},
                                           {"kernel", string_or_null(names.kernel.text)},
                                           {"program_global", address_of(names.program_global)},
                                           {"kernel_global", address_of(names.kernel_global)},
                                           {"queue_global", address_of(names.queue_global)},
                                           {"options", c_string(options)}});
    }
    return fill(variant_row, {{"name", variant.label()},
                              {"target", spelling(variant.target)},
                              {"fingerprint", identity.fingerprint},
                              {"flags", flags_key},
                              {"run", has_entries ? run : "NULL"},
                              {"prepare", has_entries && variant.prepare ? prepare : "NULL"},
                              {"inputs", add_array(definitions, "size_t", prepare + "_inputs", inputs)},
                              {"opencl", is_opencl ? "&" + run + "_opencl" : "NULL"},
                              {"asks_for_start", asks_for_start(plan, variant) ? "1" : "0"},
                              {"links_library", links_library(variant) ? "1" : "0"},
                              {"async", variant.is_async ? "1" : "0"},
                              {"constraints", string_or_null(joined(texts_of(variant.constraints), " and "))},
                              {"suits", conditions.empty() ? "NULL" : run + "_suits"}});
}

std::string table_of(const Plan& plan, const Interface& interface) {
    std::string definitions;
    Words parameters;
    for (const Parameter& parameter : interface.parameters) {
        parameters.push_back(fmt::format("{{\"{}\", {}, {}, {}, {}}}", parameter.name.text,
                                         spelling(parameter.access), spelling(parameter.role),
                                         parameter.csr_first, stride_group_of(interface, parameter)));
    }
    if (interface.returns) {
        parameters.emplace_back(R"({"return", TUTTI_RESULT, TUTTI_PLAIN, 0, 0})");
    }
    for (const std::string& name : further_results_of(interface)) {
        parameters.push_back(fmt::format("{{{}, TUTTI_RESULT, TUTTI_PLAIN, 0, 0}}", name));
    }
    if (interface.is_template()) {
        definitions +=
            fmt::format("\nTUTTI_VISIBLE tutti_instance* tutti_{}_instances;\n", interface.identifier());
    }
    Words context;
    for (const ContextItem& item : context_of(interface)) {
        context.push_back(fmt::format("{{{}, {}}}", c_string(item.name), spelling(item.meaning)));
    }
    for (const Feature& feature : interface.features) {
        context.push_back(fmt::format("{{{}, TUTTI_SIZE}}", c_string(feature.name.text)));
    }
    Words variants;
    for (const Variant& variant : interface.variants) {
        variants.push_back(row_of(plan, interface, variant, definitions));
    }
    const std::string prefix = "tutti_" + interface.identifier();
    const std::string parameter_array =
        add_array(definitions, "tutti_parameter", prefix + "_parameters", parameters);
    const std::string context_array =
        add_array(definitions, "tutti_context_item", prefix + "_context", context);
    const std::string variant_array = add_array(definitions, "tutti_variant", prefix + "_variants", variants);
    return fill(interface_table,
                {{"name", interface.identifier()},
                 {"title", interface.name.text},
                 {"definitions", definitions},
                 {"table", table_symbol(interface, plan.options)},
                 {"parameters", parameter_array},
                 {"context", context_array},
                 {"variants", variant_array},
                 {"has_costs", interface.splitting.cost ? "1" : "0"},
                 {"counts_flops", interface.flops ? "1" : "0"},
                 {"tolerance",
                  fmt::format("{}", interface.tolerance ? evaluate(interface.tolerance.text).value : -1)}});
}

std::string globals_of(const Plan& plan) {
    Words names;
    bool has_openmp = false;
    const auto serve = [&](const Variant& variant) {
        const OpenclNames& opencl = variant.opencl;
        for (const Written& global : {opencl.program_global, opencl.kernel_global, opencl.queue_global}) {
            if (global && variant.target == Target::opencl) {
                add_once(names, "void* " + global.text + ";\n");
            }
        }
        has_openmp = has_openmp || variant.target == Target::openmp;
    };
    for (const Interface& interface : plan.application.interfaces) {
        std::ranges::for_each(interface.variants, serve);
    }
    std::ranges::for_each(plan.dropped, serve);
    const std::string text =
        names.empty() ? "" : "\n/* Set while an OpenCL variant runs. */\n" + joined(names, "");
    return text + std::string(has_openmp ? thread_count : "");
}

std::string training_row(const Interface& interface, const Options& options, std::string& definitions) {
    const std::string name = interface.identifier();
    definitions += fmt::format("\nextern const tutti_interface {};\n", table_symbol(interface, options));
    std::string obstacle = interface.inputs ? "" : training_obstacle(interface);
    std::string rehearse = obstacle.empty() ? rehearse_symbol(interface) : "NULL";
    if (interface.inputs) {
        definitions += fmt::format("void {}(const double* values);\n", rehearse);
    } else if (obstacle.empty() && interface.is_template()) {
        rehearse = "NULL";
        obstacle = "no source calls this template; add a call for each instance to be trained";
    } else if (obstacle.empty()) {
        // The wrapper's header defines it, so it is null in a program that never includes that.
        definitions += fmt::format("__attribute__((weak)) void {}(const double* values);\n", rehearse);
        obstacle =
            fmt::format("no source includes its wrapper; include \"{}\" in one", wrapper_file(name, options));
    }
    Words ranges;
    for (const Parameter& parameter : interface.parameters) {
        if (const std::optional<Range>& range = parameter.range) {
            ranges.push_back(fmt::format("{{\"{}\", {}, {}, {}}}", parameter.name.text, range->low,
                                         range->high, range->step));
        }
    }
    return fmt::format("{{&{}, {}, {}, {},\n     {}}}", table_symbol(interface, options),
                       add_array(definitions, "tutti_range", "tutti_" + name + "_ranges", ranges), rehearse,
                       interface.inputs ? 1 : 0, obstacle.empty() ? "NULL" : c_string(obstacle));
}

}  // namespace

void emit_tables(const Plan& plan, Files& files) {
    std::string interfaces;
    std::string registrations;
    for (const Interface& interface : plan.application.interfaces) {
        interfaces += table_of(plan, interface);
        if (!interface.is_template()) {
            registrations += fmt::format("    tutti_register(&{});\n", table_symbol(interface, plan.options));
        }
    }
    files[in_glue_folder("tutti-tables.c")] =
        marked(fill(tables_file, {{"globals", globals_of(plan)},
                                  {"interfaces", interfaces},
                                  {"registrations", registrations},
                                  {"models", platform_table(plan) + models_table(plan)}}));
}

void emit_trainer(const Plan& plan, Files& files) {
    std::string definitions;
    Words rows;
    Words lists;
    bool has_templates = false;
    for (const Interface& interface : plan.application.interfaces) {
        rows.push_back(training_row(interface, plan.options, definitions));
        lists.push_back(interface.is_template() ? fmt::format("tutti_{}_instances", interface.identifier())
                                                : "NULL");
        definitions +=
            interface.is_template() ? fmt::format("extern tutti_instance* {};\n", lists.back()) : "";
        has_templates = has_templates || interface.is_template();
    }
    const std::string plans = add_array(definitions, "tutti_training", "tutti_plans", rows);
    definitions += has_templates ? fill(instance_trainer, {{"lists", joined(lists, ", ")}}) : "";
    files[in_glue_folder("tutti-trainer.c")] =
        marked(fill(trainer_file, {{"definitions", definitions},
                                   {"train", has_templates ? "tutti_train_instances" : "tutti_train"},
                                   {"plans", plans}}));
}

}  // namespace tutti::tool
