#include "tune/empty_call.hpp"

#include "call/lifecycle.hpp"
#include "call/own_tables.hpp"
#include "call/submission.hpp"

namespace tutti::runtime {
namespace {

void do_nothing(const tutti_argument* /*arguments*/) {}

const tutti_interface& empty_interface() {
    static void* state = nullptr;
    static constexpr tutti_parameter read = {"read", TUTTI_READ, TUTTI_PLAIN, 0, 0};
    static constexpr std::array<tutti_parameter, 5> parameters = {
        {read,
         read,
         read,
         {"overwritten", TUTTI_OVERWRITE, TUTTI_PLAIN, 0, 0},
         {"updated", TUTTI_READWRITE, TUTTI_PLAIN, 0, 0}}};
    static constexpr std::array variants = {own_variant("tutti_empty_host", TUTTI_CPU, do_nothing),
                                            own_variant("tutti_empty_cuda", TUTTI_CUDA, do_nothing),
                                            own_variant("tutti_empty_opencl", TUTTI_OPENCL, do_nothing)};
    static constexpr tutti_interface interface = own_interface("tutti_empty", parameters, variants, &state);
    return interface;
}

tutti_argument argument_for(std::span<std::byte> bytes) {
    return tutti_vector_argument(bytes.data(), 1, std::ssize(bytes));
}

}  // namespace

void call_empty(SpaceId space, const EmptyOperands& operands, Trial trial) {
    {
        const Visit visit;
        const std::vector<Candidate>& all = visit.engine->component_of(empty_interface()).candidates;
        trial.candidate =
            static_cast<std::size_t>(std::ranges::find(all, space, &Candidate::space) - all.begin());
    }
    trial.timed = false;
    trial.is_empty = true;
    std::array arguments = {argument_for(operands.read[0]), argument_for(operands.read[1]),
                            argument_for(operands.read[2]), argument_for(operands.overwritten),
                            argument_for(operands.updated)};
    // An empty operand that is not in a container would make the call block.
    for (tutti_argument& argument : arguments) {
        argument.storage = operands.container;
    }
    make_call({empty_interface(), arguments.data(), nullptr, nullptr}, {trial});
}

void move_to(SpaceId space, tutti_storage& container, const Trial& trial) {
    call_empty(
        space,
        {.updated = {static_cast<std::byte*>(container.data), container.bytes}, .container = &container},
        trial);
}

}  // namespace tutti::runtime
