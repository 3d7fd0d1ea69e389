#include "split/chores.hpp"

#include <omp.h>

#include "call/lifecycle.hpp"
#include "call/own_tables.hpp"
#include "call/submission.hpp"
#include "target/frame.hpp"

namespace tutti::runtime {
namespace {

constexpr Item items_at_a_time = 4096;
/// A team goes on spinning afterwards, and may be in the way.
constexpr Seconds shortest_for_a_team = millisecond;

struct Teamwork {
    const std::function<void(Item, Item)>* work;
    Item items;
};

struct Corner {
    std::size_t row;
    std::size_t byte;
};

struct Copy {
    Corner from;
    Corner to;
    RowShape shape;
};

template <class Value>
const Value& value_in(const tutti_argument* arguments) {
    return *static_cast<const Value*>(arguments[0].data);
}

void work_as_team(const tutti_argument* arguments) {
    const Teamwork& job = value_in<Teamwork>(arguments);
#pragma omp parallel for schedule(dynamic)
    for (Item first = items_at_a_time; first < job.items; first += items_at_a_time) {
        (*job.work)(first, std::min(first + items_at_a_time, job.items));
    }
}

std::size_t pitch_of(const tutti_argument& operand) {
    return static_cast<std::size_t>(operand.row_stride) * operand.element_bytes;
}

Rows rows_at(const tutti_argument& operand, Corner corner) {
    return {reinterpret_cast<std::uintptr_t>(operand.data), corner.row * pitch_of(operand) + corner.byte,
            pitch_of(operand)};
}

RowShape shape_of(const tutti_argument& elements) {
    return {static_cast<std::size_t>(elements.cols) * elements.element_bytes,
            static_cast<std::size_t>(elements.rows)};
}

Corner corner_of(const tutti_argument& elements, const tutti_argument& operand) {
    const auto distance = static_cast<std::size_t>(static_cast<const std::byte*>(elements.data) -
                                                   static_cast<const std::byte*>(operand.data));
    return {distance / pitch_of(operand), distance % pitch_of(operand)};
}

void copy_here(const tutti_argument* arguments) {
    const Copy& copy = value_in<Copy>(arguments);
    Frame::current()->space.copy_within(rows_at(arguments[2], copy.to), rows_at(arguments[1], copy.from),
                                        copy.shape);
}

constexpr std::array<tutti_parameter, 3> parameters = {{{"chore", TUTTI_VALUE, TUTTI_PLAIN, 0, 0},
                                                        {"from", TUTTI_READ, TUTTI_PLAIN, 0, 1},
                                                        {"to", TUTTI_READWRITE, TUTTI_PLAIN, 0, 2}}};

const tutti_interface& team_interface() {
    static void* state = nullptr;
    static constexpr std::array variants = {own_variant("tutti_team", TUTTI_OPENMP, work_as_team)};
    static constexpr tutti_interface interface =
        own_interface("tutti_team", std::span(parameters).first(1), variants, &state);
    return interface;
}

const tutti_interface& copy_interface() {
    static void* state = nullptr;
    static constexpr std::array variants = {own_variant("tutti_copy_host", TUTTI_CPU, copy_here),
                                            own_variant("tutti_copy_cuda", TUTTI_CUDA, copy_here),
                                            own_variant("tutti_copy_opencl", TUTTI_OPENCL, copy_here)};
    static constexpr tutti_interface interface = own_interface("tutti_copy", parameters, variants, &state);
    return interface;
}

std::optional<std::size_t> candidate_in(const tutti_interface& interface, SpaceId space) {
    const Visit visit;
    const std::vector<Candidate>& all = visit.engine->component_of(interface).candidates;
    const auto found = std::ranges::find(all, space, &Candidate::space);
    return found != all.end() ? std::optional<std::size_t>(found - all.begin()) : std::nullopt;
}

void call_chore(const tutti_interface& interface, const tutti_argument* arguments, PartTerms terms) {
    terms.is_counted = terms.may_be_timed = false;
    make_call({interface, arguments, nullptr, nullptr},
              {.part = std::make_shared<PartTerms>(std::move(terms))});
}

}  // namespace

void share_among_team(Item items, const std::function<void(Item, Item)>& work) {
    const Seconds start = now();
    work(0, std::min(items, items_at_a_time));
    if (items <= items_at_a_time) {
        return;
    }
    const bool is_long = (now() - start) * static_cast<double>(items) / items_at_a_time > shortest_for_a_team;
    const bool may_ask = is_long && Frame::current() == nullptr && omp_in_parallel() == 0;
    const std::optional<std::size_t> team =
        may_ask ? candidate_in(team_interface(), host_space) : std::nullopt;
    if (!team) {
        return work(items_at_a_time, items);
    }
    const Teamwork job = {&work, items};
    const tutti_argument argument = tutti_value_argument(&job, sizeof job);
    call_chore(team_interface(), &argument, {.candidate = team, .blocks = true});
}

void copy_in(SpaceId space, const Transfer& transfer, const std::shared_ptr<Crew>& crew) {
    if (transfer.from.rows == 0 || transfer.from.cols == 0) {
        return;
    }
    const Copy copy = {corner_of(transfer.from, transfer.from_operand),
                       corner_of(transfer.to, transfer.to_operand), shape_of(transfer.from)};
    const std::array arguments = {tutti_value_argument(&copy, sizeof copy), transfer.from_operand,
                                  transfer.to_operand};
    call_chore(
        copy_interface(), arguments.data(),
        {.candidate = candidate_in(copy_interface(), space), .crew = crew, .blocks = space == host_space});
}

void copy_on_host(const tutti_argument& from, const tutti_argument& to) {
    if (from.rows > 0 && from.cols > 0) {
        fetch_operand(from, false);
        fetch_operand(to, true);
        lasting_host_space().copy_within(rows_at(to, {}), rows_at(from, {}), shape_of(from));
    }
}

void fetch_operand(const tutti_argument& operand, bool writing) {
    if (operand.storage != nullptr && operand.rows > 0 && operand.cols > 0) {
        const RowShape shape = shape_of(operand);
        detail::acquire(*operand.storage, {operand.data, shape.row_bytes, shape.rows, pitch_of(operand)},
                        writing ? detail::HostAccess::write : detail::HostAccess::read);
    }
}

}  // namespace tutti::runtime
