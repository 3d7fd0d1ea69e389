// The table that tells the runtime how a call may be split, with the functions that only a wrapper's file can
// hold.

#include <fmt/core.h>

#include "emit/calls.hpp"
#include "ir/extent.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view halo_function =
    R"(@template@static inline int64_t tutti_@name@_halo(const tutti_argument* tutti_arguments) {
@locals@    const int64_t tutti_widths[] = {@widths@};
    int64_t tutti_widest = 0;
    for (size_t tutti_i = 0; tutti_i < sizeof tutti_widths / sizeof *tutti_widths; ++tutti_i) {
        tutti_widest = tutti_widths[tutti_i] > tutti_widest ? tutti_widths[tutti_i] : tutti_widest;
    }
    (void)tutti_arguments;
    return tutti_widest;
}

)";

constexpr std::string_view costs_function = R"(@template@static inline void tutti_@name@_costs(
        const tutti_argument* tutti_arguments, int64_t tutti_first, int64_t tutti_count, float* tutti_costs) {
@locals@    for (int64_t tutti_item = tutti_first; tutti_item < tutti_first + tutti_count; ++tutti_item) {
        tutti_costs[tutti_item - tutti_first] = (float)@cost@;
    }
    (void)tutti_arguments;
}

)";

constexpr std::string_view split_function =
    R"(@template@static inline const tutti_split* tutti_@name@_split(void) {
@arrays@    static const tutti_split tutti_parts = {
        @extent@, tutti_shares, @share_count@, @reductions@, tutti_@name@_describe@types@,
        @halo@, @costs@, @cost_inputs@};
    return &tutti_parts;
}

)";

std::string index_of(const Interface& interface, std::size_t index) {
    return fmt::format("{} /* {} */", index, interface.parameters[index].name.text);
}

std::string row_of(const Interface& interface, const Share& share) {
    const Csr csr = interface.parameters[share.operand].csr.value_or(Csr());
    return fmt::format("{{{}, {}, {}, {}, {}, {}}}", index_of(interface, share.operand), spelling(share.axis),
                       share.has_surplus ? 1 : 0, interface.find(csr.offsets.text).value_or(0),
                       interface.find(csr.columns.text).value_or(0),
                       share.count ? std::to_string(*share.count) : "-1");
}

// Returns the array's name with its length.
std::string add_array(std::string& arrays, std::string_view type, std::string_view name, const Words& items) {
    arrays += local_array(fmt::format("static const {} {}", type, name), items);
    return items.empty() ? "NULL, 0" : fmt::format("{}, {}", name, items.size());
}

}  // namespace

std::string split_table_of(const Plan& plan, const Interface& interface) {
    const Splitting& splitting = interface.splitting;
    const std::string name = interface.identifier();
    const std::string head = template_head(texts_of(interface.template_types));
    const std::string types = template_arguments(texts_of(interface.template_types));
    std::string functions;
    if (!splitting.widths.empty()) {
        Words widths;
        for (const Written& width : splitting.widths) {
            widths.push_back("(int64_t)" + expression_over_locals(plan, interface, width));
        }
        functions += fill(halo_function,
                          {{"template", head},
                           {"name", name},
                           {"locals", locals_for(interface, joined(texts_of(splitting.widths), ", "), false)},
                           {"widths", joined(widths, ", ")}});
    }
    Words cost_inputs;
    if (const Written& cost = splitting.cost) {
        const Written in_c = {
            with_name_replaced(with_built_in_functions(cost.text), cost_index, "tutti_item"), cost.where};
        functions += fill(costs_function, {{"template", head},
                                           {"name", name},
                                           {"locals", locals_for(interface, cost.text, true)},
                                           {"cost", expression_over_locals(plan, interface, in_c)}});
        for (std::size_t index = 0; index < interface.parameters.size(); ++index) {
            const Parameter& parameter = interface.parameters[index];
            if (names_parameter(interface, cost.text, parameter.name.text)) {
                cost_inputs.push_back(index_of(interface, index));
            }
        }
    }
    Words shares;
    for (const Share& share : splitting.shares) {
        shares.push_back(row_of(interface, share));
    }
    Words folds;
    for (const Fold& fold : splitting.folds) {
        folds.push_back(fmt::format("{{{}, {}}}", index_of(interface, fold.operand),
                                    fold.operation == "+"     ? "TUTTI_SUM"
                                    : fold.operation == "min" ? "TUTTI_MIN"
                                                              : "TUTTI_MAX"));
    }
    std::string arrays;
    add_array(arrays, "tutti_share", "tutti_shares", shares);
    const std::string reductions = add_array(arrays, "tutti_reduction", "tutti_reductions", folds);
    const std::string inputs = add_array(arrays, "size_t", "tutti_cost_inputs", cost_inputs);
    const auto function = [&](bool is_there, const char* job) {
        return is_there ? fmt::format("tutti_{}_{}{}", name, job, types) : "NULL";
    };
    return functions +
           fill(split_function,
                {{"template", head},
                 {"name", name},
                 {"types", types},
                 {"arrays", arrays},
                 {"extent", index_of(interface, interface.find(splitting.extent.text).value_or(0))},
                 {"share_count", std::to_string(shares.size())},
                 {"reductions", reductions},
                 {"halo", function(!splitting.widths.empty(), "halo")},
                 {"costs", function(static_cast<bool>(splitting.cost), "costs")},
                 {"cost_inputs", inputs}});
}

}  // namespace tutti::tool
