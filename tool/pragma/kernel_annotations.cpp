#include "pragma/kernel_annotations.hpp"

#include <algorithm>

#include "ir/kernels.hpp"

namespace tutti::tool {
namespace {

void read_kernel(const Kernel& kernel, const std::vector<Clause>& clauses, const Path& file,
                 Annotations& annotations, Diagnostics& diagnostics) {
    if (!is_within_limit(clauses, diagnostics)) {
        return;
    }
    DeclaredFunction function;
    function.name = kernel.name;
    function.is_definition = true;
    for (const KernelParameter& parameter : kernel.parameters) {
        function.parameters.emplace_back().name = parameter.name;
    }
    Annotation annotation{&function, clauses, {}};
    const int earlier_errors = diagnostics.error_count();
    check_clauses(annotation, {"launch", "group", "local", "target"}, {"when", "tune"}, diagnostics);
    Launch launch{kernel.name, {{}, clauses[0].name.where}, {}, {}};
    std::erase_if(annotation.clauses, [&](const Clause& clause) {
        const std::string& name = clause.name.text;
        Written* part = name == "launch"  ? &launch.items
                        : name == "group" ? &launch.group
                        : name == "local" ? &launch.locals
                                          : nullptr;
        if (part != nullptr) {
            *part = clause.content;
        } else if (name == "target" && target_named(clause.content.text) != Target::opencl) {
            diagnostics.error(clause.content.where, "a kernel's target is opencl; remove the clause");
        }
        return part != nullptr;
    });
    if (!launch.items && diagnostics.error_count() == earlier_errors) {
        diagnostics.error(launch.items.where,
                          "a kernel needs its number of items; add a clause such as launch(n)");
    }
    if (diagnostics.error_count() > earlier_errors) {
        return;
    }
    if (std::optional<AnnotatedVariant> annotated = read_variant(annotation, file, diagnostics)) {
        annotated->variant.target = Target::opencl;
        annotated->variant.launch = launch;
        annotated->variant.code.sources = {{.file = file, .where = kernel.name.where, .command = {}}};
        annotations.variants.push_back(std::move(*annotated));
    }
}

}  // namespace

void read_kernel_annotations(const Path& file, Annotations& annotations, Diagnostics& diagnostics) {
    const auto source = std::make_shared<const SourceText>(shown(file), read_file(file));
    const std::vector<Kernel> kernels = kernels_in(source);
    std::map<const Kernel*, std::vector<Clause>> clauses;
    const std::vector<Pragma> pragmas = pragmas_in(source);
    const Barriers barriers(*source, pragmas, {"{"});
    auto next = kernels.begin();
    for (const Pragma& pragma : pragmas) {
        next = std::find_if(next, kernels.end(),
                            [&](const Kernel& kernel) { return kernel.name.where.offset > pragma.end; });
        if (pragma.fault) {
            diagnostics.error(pragma.fault.where, pragma.fault.text);
        } else if (pragma.clauses[0].name.text != "variant") {
            diagnostics.error(pragma.clauses[0].name.where,
                              "a kernel can only be a variant; begin with 'variant(NAME)'");
        } else if (next == kernels.end() || barriers.part(pragma, next->name.where)) {
            diagnostics.error(pragma.where, "no kernel follows this pragma; put it just before a __kernel");
        } else {
            std::ranges::copy(pragma.clauses, std::back_inserter(clauses[&*next]));
        }
    }
    for (const auto& [kernel, its_clauses] : clauses) {
        read_kernel(*kernel, its_clauses, file, annotations, diagnostics);
    }
}

}  // namespace tutti::tool
