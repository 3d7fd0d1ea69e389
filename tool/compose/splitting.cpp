// What an interface says about cutting its calls, and what follows for each operand.

#include <fmt/core.h>

#include <algorithm>

#include "compose/plan.hpp"
#include "ir/extent.hpp"
#include "ir/members.hpp"
#include "ir/phrases.hpp"

namespace tutti::tool {
namespace {

using Role = Parameter::Role;

class SplitChecker {
public:
    SplitChecker(Interface& interface, Diagnostics& diagnostics)
        : interface_(interface),
          splitting_(interface.splitting),
          extent_(splitting_.extent.text),
          diagnostics_(diagnostics) {}

    void check() {
        const int earlier_errors = diagnostics_.error_count();
        check_extent();
        std::ranges::for_each(splitting_.halos, [&](const Written& halo) { read_halo(halo); });
        read_reductions();
        parse(splitting_.cost, diagnostics_, check_expression);
        if (!splitting_.extent &&
            (splitting_.cost || !splitting_.halos.empty() || !splitting_.reductions.empty())) {
            diagnostics_.error(interface_.name.where,
                               "halo, reduce and cost describe a split; add split, or remove them");
        }
        if (!splitting_.extent || diagnostics_.error_count() > earlier_errors) {
            return;
        }
        for (std::size_t index = 0; index < interface_.parameters.size(); ++index) {
            share_out(index);
        }
        check_halos();
        check_cost();
        check_interface();
    }

private:
    bool depends(const Written& extent) const { return names_parameter(interface_, extent.text, extent_); }
    bool depends(const Parameter& parameter) const {
        return std::ranges::any_of(parameter.extents, [&](const Written& extent) { return depends(extent); });
    }

    void refuse(const Location& where, const std::string& message) {
        diagnostics_.error(where, message);
        diagnostics_.note(splitting_.extent.where, "the split is here");
    }

    void check_extent() {
        const Parameter* counter =
            splitting_.extent ? parameter_named(interface_, splitting_.extent, diagnostics_) : nullptr;
        if (counter == nullptr) {
            return;
        }
        if (std::ranges::none_of(interface_.parameters, [&](const Parameter& one) { return depends(one); })) {
            diagnostics_.error(
                splitting_.extent.where,
                fmt::format("'{}' gives no operand's extent; split along a parameter that does", extent_));
        } else if (counter->is_operand() || counter->is_member || counter->type.is_pointer ||
                   counter->type.kind == Type::Kind::floating || counter->role != Role::plain) {
            diagnostics_.error(splitting_.extent.where,
                               fmt::format("'{}' cannot tell a part its size; split along an integer that is "
                                           "passed by value, and is no stride",
                                           extent_));
        }
    }

    std::optional<std::size_t> operand_named(const Written& name, bool must_be_written) {
        const Parameter* parameter =
            parameter_named(interface_, without_blanks_if_member(name), diagnostics_);
        if (parameter != nullptr &&
            (!parameter->is_operand() || (must_be_written && parameter->access == Access::read))) {
            diagnostics_.error(name.where, fmt::format("'{}' is no operand{}; name one that is", name.text,
                                                       must_be_written ? " that is written" : ""));
            return std::nullopt;
        }
        return parameter != nullptr ? interface_.find(parameter->name.text) : std::nullopt;
    }

    void read_halo(const Written& halo) {
        parse(halo, diagnostics_, [&](const std::string&) {
            const auto [operand, width] = around_colon(halo);
            if (!width) {
                throw SyntaxError("a halo is an operand and a width; write it like 'x: 1'");
            }
            if (width.text != "*") {
                check_expression(width.text);
            }
            if (const std::optional<std::size_t> index = operand_named(operand, false)) {
                halos_[*index] = width;
            }
        });
    }

    // In "+: a, b", the second operand has the first one's operation.
    void read_reductions() {
        std::string operation;
        for (const Written& reduction : splitting_.reductions) {
            const auto [first, second] = around_colon(reduction);
            operation = second ? first.text : operation;
            if (!contains({"+", "min", "max"}, operation)) {
                diagnostics_.error(reduction.where,
                                   "a reduction is +, min or max, and an operand; write it like '+: sum'");
            } else if (const std::optional<std::size_t> index =
                           operand_named(second ? second : first, true)) {
                if (depends(interface_.parameters[*index]) || is_reduced(*index)) {
                    diagnostics_.error(
                        reduction.where,
                        fmt::format("'{}' is {}; leave it out here", interface_.parameters[*index].name.text,
                                    is_reduced(*index) ? "reduced already"
                                                       : "cut with the items, and needs no reduction"));
                }
                splitting_.folds.push_back({*index, operation});
            }
        }
    }

    bool is_reduced(std::size_t index) const {
        return std::ranges::count(splitting_.folds, index, &Fold::operand) > 0;
    }
    bool is_cut_by_rows(const Parameter& values) const {
        return values.csr && values.csr->rows.text == extent_;
    }
    bool has_sparse_share() const {
        return std::ranges::any_of(interface_.parameters,
                                   [&](const Parameter& one) { return is_cut_by_rows(one); });
    }

    bool is_index_of_sparse_share(const Parameter& parameter) const {
        return std::ranges::any_of(interface_.parameters, [&](const Parameter& values) {
            return is_cut_by_rows(values) &&
                   contains({values.csr->offsets.text, values.csr->columns.text}, parameter.name.text);
        });
    }

    /// As in `n + 1`.
    bool is_with_surplus(const Written& extent) const {
        const std::vector<Token> tokens = tokens_of(extent.text);
        return tokens.size() > 2 && tokens[0].text == extent_ && tokens[1].text == "+" &&
               std::all_of(tokens.begin() + 2, tokens.end(), [&](const Token& token) {
                   return token.text != extent_ &&
                          (token.kind != Token::Kind::sign || contains({"+", "*"}, token.text));
               });
    }

    void share_out_sparse(std::size_t index, const Csr& csr) {
        const Parameter& values = interface_.parameters[index];
        if (const Parameter& offsets = interface_.parameters[interface_.find(csr.offsets.text).value_or(0)];
            offsets.access != Access::read) {
            refuse(offsets.access_where,
                   "each part gets offsets of its own, so they cannot be written; make them read");
        }
        const std::optional<std::size_t> count = interface_.find(values.extents[0].text);
        for (const Parameter& other : count ? interface_.parameters : std::vector<Parameter>()) {
            const auto names_count = [&](const Written& extent) {
                return names_parameter(interface_, extent.text, values.extents[0].text);
            };
            if (!is_cut_by_rows(other) && !is_index_of_sparse_share(other) &&
                std::ranges::any_of(other.extents, names_count)) {
                refuse(other.name.where,
                       fmt::format("'{}' has an element for each entry of '{}', but would not be cut with "
                                   "it; describe it as CSR too",
                                   other.name.text, values.name.text));
            }
        }
        if (count &&
            (interface_.parameters[*count].is_member || interface_.parameters[*count].is_operand())) {
            refuse(
                values.extents[0].where,
                fmt::format("'{}' cannot tell a part its entries; pass it by value", values.extents[0].text));
        }
        for (const Share& earlier : splitting_.shares) {
            if (count && earlier.count == count &&
                interface_.parameters[earlier.operand].csr.value_or(Csr()).offsets.text != csr.offsets.text) {
                refuse(
                    values.extents[0].where,
                    fmt::format(
                        "in a part, '{}' and '{}' differ in their entries; count each with its own parameter",
                        interface_.parameters[earlier.operand].name.text, values.name.text));
            }
        }
        splitting_.shares.push_back({index, Axis::csr_rows, false, count});
    }

    void share_out_dense(std::size_t index) {
        const Parameter& operand = interface_.parameters[index];
        const auto depends_here = [&](const Written& extent) { return depends(extent); };
        const auto extent = std::ranges::find_if(operand.extents, depends_here);
        const bool is_planes = extent == operand.extents.begin() && operand.planes.text == extent_ &&
                               !names_parameter(interface_, extent->text.substr(extent_.size() + 2), extent_);
        const bool has_surplus = is_with_surplus(*extent) && operand.access == Access::read;
        if (operand.csr || operand.role != Role::plain ||
            std::ranges::count_if(operand.extents, depends_here) > 1 ||
            !(extent->text == extent_ || is_planes || has_surplus)) {
            return refuse(
                extent->where,
                fmt::format(
                    "it is not clear which elements of '{0}' belong to an item; make '{1}' one whole "
                    "extent, as in {0}[{1}][3]{2}",
                    operand.name.text, extent_,
                    operand.access == Access::read
                        ? fmt::format(", or give each part all of it with halo '{}: *'", operand.name.text)
                        : ""));
        }
        if (operand.access == Access::read && !halos_.contains(index) && has_sparse_share()) {
            return refuse(
                operand.name.where,
                fmt::format(
                    "'{0}' may be indexed by row or by column; write halo '{0}: 0' if a row reads only "
                    "its own element, or else '{0}: *'",
                    operand.name.text));
        }
        splitting_.shares.push_back(
            {index, extent + 1 != operand.extents.end() ? Axis::rows : Axis::cols, has_surplus, {}});
    }

    void share_out(std::size_t index) {
        const Parameter& parameter = interface_.parameters[index];
        if (!parameter.is_operand() || is_reduced(index) || is_index_of_sparse_share(parameter)) {
            return;
        }
        const bool goes_whole = halos_.contains(index) && halos_[index].text == "*";
        if (parameter.csr && is_cut_by_rows(parameter) && !goes_whole) {
            share_out_sparse(index, *parameter.csr);
        } else if (depends(parameter) && !goes_whole) {
            share_out_dense(index);
        } else if (parameter.access != Access::read) {
            refuse(parameter.name.where,
                   fmt::format("every part would write all of '{}'; name it in reduce, or give it "
                               "the extent '{}'",
                               parameter.name.text, extent_));
        } else if (parameter.csr && goes_whole) {
            refuse(halos_[index].where, "a sparse matrix is cut by its rows; remove this halo");
        }
    }

    void check_halos() {
        const bool is_plain =
            !has_sparse_share() && std::ranges::none_of(splitting_.shares, &Share::has_surplus);
        for (const auto& [index, width] : halos_) {
            if (width.text == "*" || width.text == "0") {
                continue;
            }
            if (!depends(interface_.parameters[index])) {
                refuse(width.where, fmt::format("'{}' goes whole to each part, and needs no halo",
                                                interface_.parameters[index].name.text));
            } else if (!splitting_.folds.empty()) {
                refuse(width.where,
                       "items near a cut are computed twice, which would spoil a reduction; reduce in "
                       "another interface");
            } else if (!is_plain) {
                refuse(width.where,
                       fmt::format("a halo needs operands that all have the very extent '{}'; remove it",
                                   extent_));
            }
            check_per_part(width, "halo");
            splitting_.widths.push_back(width);
        }
        if (splitting_.shares.empty() && !diagnostics_.failed()) {
            diagnostics_.error(splitting_.extent.where,
                               "every operand goes whole, so there is nothing to cut; remove split");
        }
    }

    void check_cost() {
        const Written& cost = splitting_.cost;
        if (cost && interface_.find(cost_index)) {
            diagnostics_.error(cost.where,
                               fmt::format("in a cost, '{}' is the item; rename that parameter", cost_index));
        }
        for (const Parameter& parameter : interface_.parameters) {
            if (parameter.access == Access::overwrite &&
                names_parameter(interface_, cost.text, parameter.name.text)) {
                diagnostics_.error(
                    cost.where, fmt::format("'{}' has no values before the call; use an operand that is read",
                                            parameter.name.text));
            }
        }
    }

    void check_per_part(const Written& expression, std::string_view owner) {
        if (const Parameter* operand = operand_read_by(interface_, expression.text)) {
            refuse(expression.where,
                   fmt::format("this {} reads the elements of '{}', which cannot be done for each "
                               "part; use values only",
                               owner, operand->name.text));
        }
    }

    void check_interface() {
        if (interface_.returns) {
            refuse(interface_.returns_where,
                   "each part would return a value; write it to an operand that is named in reduce");
        }
        for (const Parameter& parameter : interface_.parameters) {
            if (!parameter.partition.empty()) {
                refuse(parameter.partition[0].where,
                       "a call is cut into blocks or is split, not both; remove one");
            } else if (parameter.copy == Parameter::Copy::returned) {
                refuse(
                    parameter.name.where,
                    fmt::format("each part would change a copy of '{}'; make it read", parameter.name.text));
            }
        }
        check_per_part(interface_.flops, "count of flops");
        for (const Feature& feature : interface_.features) {
            check_per_part(feature.expression, "feature");
        }
        for (const Variant& variant : interface_.variants) {
            for (const Written& condition :
                 variant.combination <= 1 ? variant.call_conditions : std::vector<Written>()) {
                check_per_part(condition, "constraint");
            }
        }
    }

    Interface& interface_;
    Splitting& splitting_;
    const std::string& extent_;
    Diagnostics& diagnostics_;
    std::map<std::size_t, Written> halos_;  // their widths, by operand
};

}  // namespace

void check_splitting(Interface& interface, Diagnostics& diagnostics) {
    SplitChecker(interface, diagnostics).check();
}

}  // namespace tutti::tool
