#include "tune/inspection.hpp"

#include <fmt/core.h>

#include <cstring>

#include "call/submission.hpp"
#include "tune/comparison.hpp"
#include "tune/empty_call.hpp"

namespace tutti::runtime {
namespace {

using Bytes = std::vector<std::byte>;
using detail::HostAccess;

/// Not a number, as a float and as a double.
constexpr std::uint64_t poison = 0x7ffdc0de'7ffdc0de;

/// About one, as a float and as a double, so that arithmetic changes it. Each operand has its own, so that a
/// stray copy does too.
std::uint64_t wallpaper_of(std::size_t parameter) {
    return 0x3fe92200'3f9a1100 + 0x1'00000001 * (parameter % 255 + 1);
}

std::byte byte_of(std::uint64_t pattern, std::size_t offset) {
    return static_cast<std::byte>(pattern >> (offset % sizeof pattern * 8));
}

/// Where an operand's rows lie in its stand-in's memory.
struct Layout {
    Layout(StandIn& stand_in, std::size_t parameter) {
        const tutti_argument& operand = stand_in.argument(parameter);
        first = static_cast<std::size_t>(static_cast<char*>(operand.data) -
                                         static_cast<char*>(stand_in.storage(parameter).data));
        row_bytes = static_cast<std::size_t>(operand.cols) * operand.element_bytes;
        rows = row_bytes > 0 ? static_cast<std::size_t>(operand.rows) : 0;
        pitch = static_cast<std::size_t>(operand.row_stride) * operand.element_bytes;
    }

    /// Calls `visit(begin, end)` for each stretch that is no part of a row.
    template <class Visit>
    void for_each_gap(std::size_t all_bytes, const Visit& visit) const {
        std::size_t begin = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            visit(begin, first + row * pitch);
            begin = first + row * pitch + row_bytes;
        }
        visit(begin, all_bytes);
    }

    std::size_t first = 0;
    std::size_t rows = 0;
    std::size_t row_bytes = 0;
    std::size_t pitch = 0;
};

/// One run of a variant on a stand-in of its own.
class Showing {
public:
    Showing(const Contender& contender, const Specimen& specimen, bool poisons)
        : contender_(contender),
          parameters_(specimen.invocation.interface.parameters,
                      specimen.invocation.interface.parameter_count),
          // A variant cannot be handed the inside of an OpenCL buffer.
          stand_in_(specimen, contender.variant->target == TUTTI_OPENCL ? Margins::after : Margins::around),
          before_(parameters_.size()) {
        for (std::size_t parameter = 0; parameter < parameters_.size(); ++parameter) {
            if (parameters_[parameter].access != TUTTI_VALUE) {
                paint(parameter, poisons ? poison : wallpaper_of(parameter));
            }
        }
    }

    void run() {
        for (std::size_t parameter = 0; parameter < parameters_.size(); ++parameter) {
            // The margins go along, and a larger piece on a device serves the call in place.
            if (contender_.space != host_space && is_operand(parameters_[parameter])) {
                move_to(contender_.space, stand_in_.storage(parameter));
            }
        }
        make_call(
            stand_in_.invocation(),
            {Trial{.candidate = contender_.candidate, .timed = false, .is_split = contender_.is_split}});
    }

    /// The first write that the interface does not allow, in words.
    std::optional<std::string> trespass() {
        for (std::size_t parameter = 0; parameter < parameters_.size(); ++parameter) {
            if (!is_operand(parameters_[parameter])) {
                continue;
            }
            const std::span<const std::byte> after = stand_in_.memory(parameter, HostAccess::read);
            std::optional<std::size_t> changed;
            const auto look = [&](std::size_t begin, std::size_t end) {
                const auto stretch = after.subspan(begin, end - begin);
                const auto found =
                    std::ranges::mismatch(stretch, std::span(before_[parameter]).subspan(begin)).in1;
                if (!changed && found != stretch.end()) {
                    changed = begin + static_cast<std::size_t>(found - stretch.begin());
                }
            };
            Layout(stand_in_, parameter).for_each_gap(after.size(), look);
            if (changed) {
                return fmt::format("writes outside '{}', to {},", parameters_[parameter].name,
                                   name_at(parameter, *changed));
            }
            look(0, parameters_[parameter].access == TUTTI_READ ? after.size() : 0);
            if (changed) {
                return fmt::format("writes to {}, which it may only read,", name_at(parameter, *changed));
            }
        }
        return std::nullopt;
    }

    std::vector<Output> outputs() {
        std::vector<Output> all;
        for (std::size_t parameter = 0; parameter < parameters_.size(); ++parameter) {
            if (const tutti_access access = parameters_[parameter].access;
                access == TUTTI_VALUE || access == TUTTI_READ) {
                continue;
            }
            const tutti_argument& operand = stand_in_.argument(parameter);
            Output& output = all.emplace_back(
                Output{parameter, packed(parameter, stand_in_.memory(parameter, HostAccess::read)),
                       packed(parameter, before_[parameter])});
            // A single number may be a sum that cancels.
            output.scale = std::max(largest_magnitude(operand.numbers, output.elements),
                                    operand.rows * operand.cols == 1 ? largest_input() : 0);
        }
        return all;
    }

private:
    double largest_input() {
        double largest = 0;
        for (std::size_t parameter = 0; parameter < parameters_.size(); ++parameter) {
            if (const tutti_access access = parameters_[parameter].access;
                access == TUTTI_READ || access == TUTTI_READWRITE) {
                largest = std::max(largest, largest_magnitude(stand_in_.argument(parameter).numbers,
                                                              packed(parameter, before_[parameter])));
            }
        }
        return largest;
    }

    void paint(std::size_t parameter, std::uint64_t for_output) {
        const std::span<std::byte> memory = stand_in_.memory(parameter, HostAccess::write);
        const auto fill = [&](std::uint64_t pattern, std::size_t begin, std::size_t end) {
            for (std::size_t offset = begin; offset < end; ++offset) {
                memory[offset] = byte_of(pattern, offset);
            }
        };
        if (const tutti_access access = parameters_[parameter].access;
            access == TUTTI_OVERWRITE || access == TUTTI_RESULT) {
            fill(access == TUTTI_RESULT ? 0 : for_output, 0, memory.size());
        }
        Layout(stand_in_, parameter).for_each_gap(memory.size(), [&](std::size_t begin, std::size_t end) {
            fill(wallpaper_of(parameter), begin, end);
        });
        before_[parameter].assign(memory.begin(), memory.end());
    }

    Bytes packed(std::size_t parameter, std::span<const std::byte> memory) {
        const Layout layout(stand_in_, parameter);
        Bytes elements(layout.rows * layout.row_bytes);
        for (std::size_t row = 0; row < layout.rows; ++row) {
            std::memcpy(&elements[row * layout.row_bytes], &memory[layout.first + row * layout.pitch],
                        layout.row_bytes);
        }
        return elements;
    }

    std::string name_at(std::size_t parameter, std::size_t offset) {
        const tutti_argument& operand = stand_in_.argument(parameter);
        const double distance =
            static_cast<double>(offset) - static_cast<double>(Layout(stand_in_, parameter).first);
        const auto index =
            static_cast<std::int64_t>(std::floor(distance / static_cast<double>(operand.element_bytes)));
        return element_name(parameters_[parameter].name, operand, operand.row_stride, index);
    }

    const Contender& contender_;
    std::span<const tutti_parameter> parameters_;
    StandIn stand_in_;
    std::vector<Bytes> before_;
};

/// The elements of an output, before and after a run.
struct Elements {
    const Output& output;
    std::size_t size;

    std::size_t count() const { return output.elements.size() / size; }
    const std::byte* at(std::size_t index) const { return &output.elements[index * size]; }
    bool is_unchanged(std::size_t index) const {
        return std::memcmp(at(index), &output.before[index * size], size) == 0;
    }

    std::size_t count_unchanged() const {
        std::size_t unchanged = 0;
        for (std::size_t index = 0; index < count(); ++index) {
            unchanged += is_unchanged(index) ? 1 : 0;
        }
        return unchanged;
    }

    /// What was added to an integer.
    std::uint64_t increase(std::size_t index) const {
        std::uint64_t before = 0;
        std::uint64_t after = 0;
        std::memcpy(&before, &output.before[index * size], size);
        std::memcpy(&after, at(index), size);
        return (after - before) << (64 - 8 * size);
    }
};

/// An element that still holds the poison may have been given that very value, and an integer that was added
/// to does not show it. So a second run, over other contents, decides.
std::optional<std::string> broken_promise(const Contender& contender, const Specimen& specimen,
                                          const std::vector<Output>& outputs) {
    std::vector<Output> again;
    for (std::size_t rank = 0; rank < outputs.size(); ++rank) {
        const tutti_parameter& parameter = specimen.invocation.interface.parameters[outputs[rank].parameter];
        const tutti_argument& operand = specimen.invocation.arguments[outputs[rank].parameter];
        const Elements first = {outputs[rank], operand.element_bytes};
        const bool are_integers =
            (operand.numbers == TUTTI_SIGNED || operand.numbers == TUTTI_UNSIGNED) && first.size <= 8;
        if (parameter.access != TUTTI_OVERWRITE || (!are_integers && first.count_unchanged() == 0)) {
            continue;
        }
        if (again.empty()) {
            Showing showing(contender, specimen, false);
            showing.run();
            again = showing.outputs();
        }
        const Elements second = {again[rank], first.size};
        for (std::size_t index = 0; index < first.count(); ++index) {
            const bool is_suspect = first.is_unchanged(index) ||
                                    (are_integers && first.increase(index) == second.increase(index));
            if (!is_suspect || std::memcmp(first.at(index), second.at(index), first.size) == 0) {
                continue;
            }
            const std::string name =
                element_name(parameter.name, operand, operand.cols, static_cast<std::int64_t>(index));
            return second.is_unchanged(index)
                       ? fmt::format(
                             "leaves {} unwritten ({} of {} elements), though '{}' is to be overwritten,",
                             name, second.count_unchanged(), second.count(), parameter.name)
                       : fmt::format("reads {} before writing it, though '{}' is to be overwritten,", name,
                                     parameter.name);
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::vector<Output>> inspect(Examiner& examiner, const Contender& contender,
                                           const Specimen& specimen, Seconds expected) {
    // Reading the caller's operands may throw an earlier call's failure, which is no fault of this variant.
    Showing showing(contender, specimen, true);
    std::vector<Output> outputs;
    const bool is_sound = examiner.attempt(contender, expected, [&] {
        showing.run();
        outputs = showing.outputs();
        std::optional<std::string> fault = showing.trespass();
        fault = fault ? fault : broken_promise(contender, specimen, outputs);
        if (fault) {
            examiner.blame(contender, *fault);
        }
    });
    return is_sound ? std::optional(std::move(outputs)) : std::nullopt;
}

}  // namespace tutti::runtime
