// Runs every variant on the same inputs, and compares each with the plainest.
#include <fmt/format.h>

#include <set>

#include "support/notice.hpp"
#include "tune/comparison.hpp"
#include "tune/inspection.hpp"
#include "tune/method.hpp"
#include "tune/reals.hpp"

namespace tutti::runtime {
namespace {

bool differ_only_where_untouched(const Output& one, const Output& other) {
    for (std::size_t offset = 0; offset < one.elements.size(); ++offset) {
        if (one.elements[offset] != other.elements[offset] && one.elements[offset] != one.before[offset] &&
            other.elements[offset] != other.before[offset]) {
            return false;
        }
    }
    return true;
}

class Verification final : public Method {
public:
    explicit Verification(Examiner& examiner) : examiner_(examiner) {}

    Finding examine(const Specimen& specimen, const Limits& limits) override {
        std::vector<Contender> field = examiner_.contenders(specimen);
        std::ranges::sort(field, {},
                          [](const Contender& one) { return std::pair(one.variant->target, one.candidate); });
        note_zeros(specimen);
        Finding finding;
        const Contender* reference = nullptr;
        std::vector<Output> expected;
        Seconds expected_time = limits.unknown;
        for (const Contender& one : field) {
            const Seconds start = now();
            std::optional<std::vector<Output>> found = inspect(examiner_, one, specimen, expected_time);
            finding.cost += one.is_warm ? 0 : now() - start;
            if (found && reference == nullptr) {
                reference = &one;
                expected = std::move(*found);
                expected_time = greatest_lag * (now() - start);
            } else if (found) {
                compare_outputs(specimen.invocation, *reference, expected, one, *found);
            }
            checked_.insert(one.variant->name);
            finding.winners = 0;
        }
        if (reference != nullptr && specimen.invocation.split != nullptr) {
            Contender in_parts = *reference;
            in_parts.is_split = true;
            if (const std::optional<std::vector<Output>> found =
                    inspect(examiner_, in_parts, specimen, expected_time)) {
                compare_outputs(specimen.invocation, *reference, expected, in_parts, *found);
            }
        }
        return finding;
    }

    std::string summary() const override {
        if (examiner_.has_failures()) {
            return "faults were found";
        }
        const std::string caveat =
            zeros_.empty() ? ""
                           : fmt::format(", but on only zeros in '{}'; an inputs function would show more",
                                         fmt::join(zeros_, "', '"));
        return fmt::format("{} {}{}", fmt::join(checked_, ", "),
                           checked_.size() > 1 ? "agree" : "keeps to its operands", caveat);
    }

private:
    void note_zeros(const Specimen& specimen) {
        const Invocation& invocation = specimen.invocation;
        for (std::size_t index = 0; !specimen.has_operands && index < invocation.interface.parameter_count;
             ++index) {
            const tutti_parameter& parameter = invocation.interface.parameters[index];
            if ((parameter.access == TUTTI_READ || parameter.access == TUTTI_READWRITE) &&
                parameter.role == TUTTI_PLAIN && !are_reals(invocation.arguments[index].numbers)) {
                zeros_.insert(parameter.name);
            }
        }
    }

    void compare_outputs(const Invocation& invocation, const Contender& reference,
                         const std::vector<Output>& expected, const Contender& other,
                         const std::vector<Output>& found) {
        const double tolerance = invocation.interface.tolerance;
        for (std::size_t rank = 0; rank < expected.size(); ++rank) {
            const tutti_parameter& parameter = invocation.interface.parameters[expected[rank].parameter];
            const tutti_argument& operand = invocation.arguments[expected[rank].parameter];
            const std::optional<Difference> difference = compare(
                operand, expected[rank].elements, found[rank].elements, tolerance, expected[rank].scale);
            if (!difference) {
                continue;
            }
            if (operand.numbers == TUTTI_BYTES &&
                (tolerance > 0 || (parameter.access != TUTTI_READWRITE &&
                                   differ_only_where_untouched(expected[rank], found[rank])))) {
                if (unjudged_.insert(parameter.name).second) {
                    notice(fmt::format("{}: variants differ in '{}', which is not held against them: {}",
                                       examiner_.title, parameter.name,
                                       tolerance > 0
                                           ? "a tolerance cannot be applied to its type"
                                           : "one leaves those bytes alone, so they may be padding"));
                }
                continue;
            }
            const std::string name = parameter.name == std::string_view("return")
                                         ? "the result"
                                         : element_name(parameter.name, operand, operand.cols,
                                                        static_cast<std::int64_t>(difference->element));
            const std::string beyond = difference->tolerance > 0
                                           ? fmt::format(" beyond a tolerance of {}", difference->tolerance)
                                           : "";
            const std::string how = other.is_split
                                        ? "when its call is split, so `split`, `halo` or `reduce` is wrong"
                                        : fmt::format("from '{}'", reference.variant->name);
            return examiner_.blame(
                other, fmt::format("differs {}: {} is {}, not {} ({} of {} elements differ{}),", how, name,
                                   difference->found, difference->expected, difference->count,
                                   operand.rows * operand.cols, beyond));
        }
    }

    Examiner& examiner_;
    std::set<std::string> checked_;
    std::set<std::string> unjudged_;
    std::set<std::string> zeros_;
};

}  // namespace

std::unique_ptr<Method> make_verification(Examiner& examiner) {
    return std::make_unique<Verification>(examiner);
}

}  // namespace tutti::runtime
