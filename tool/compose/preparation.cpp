// What a `prepare` function's result depends on, beyond the parameters that its author has named.

#include <algorithm>

#include "compose/plan.hpp"
#include "ir/extent.hpp"
#include "ir/members.hpp"

namespace tutti::tool {
namespace {

// The runtime compares an operand's extents, but p[n * d] is as long for 2 x 3 as for 3 x 2, and p[n / 2] for
// 4 as for 5.
Words numbers_hidden_in_extents(const Interface& interface, const Parameter& operand) {
    Words hidden;
    for (const Written& extent : operand.extents) {
        const Words terms = terms_of(interface, extent.text);
        const bool may_round = std::ranges::any_of(tokens_of(extent.text), [](const Token& token) {
            return contains({"/", "%", ">>", "&", "?", "("}, token.text);
        });
        if (terms.size() > 1 || may_round) {
            append(hidden, terms);
        }
    }
    return hidden;
}

// A member that glue cannot pass, such as a bit-field, is left to the struct as a whole.
std::string parameter_for(Interface& interface, const Written& term) {
    if (interface.find(term.text)) {
        return term.text;
    }
    const Parameter& owner = interface.parameters[interface.find(owner_of(term.text)).value_or(0)];
    const auto field = std::ranges::find(owner.fields, path_within(term.text), &Field::path);
    if (field != owner.fields.end() && !field->obstacle.empty()) {
        return owner.name.text;
    }
    Parameter& member = interface.parameters.emplace_back();
    member.name = term;
    member.access = Access::value;
    member.is_member = true;
    return term.text;
}

}  // namespace

void complete_prepare_inputs(Interface& interface) {
    for (Variant& variant : interface.variants) {
        std::vector<Written>& inputs = variant.prepare_inputs;
        for (const Written& named : std::vector(inputs)) {
            const std::optional<std::size_t> index = interface.find(named.text);
            for (const std::string& term :
                 index ? numbers_hidden_in_extents(interface, interface.parameters[*index]) : Words()) {
                if (const std::string name = parameter_for(interface, {term, named.where});
                    !contains(texts_of(inputs), name)) {
                    inputs.push_back({name, named.where});
                }
            }
        }
    }
}

}  // namespace tutti::tool
