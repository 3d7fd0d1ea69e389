#include "kit.hpp"

#include <unistd.h>

#include <array>

#include "emulation.hpp"

namespace {

constexpr std::size_t most_bodies = 512;

std::deque<Body>& bodies() {
    static auto* const all = new std::deque<Body>;
    return *all;
}

/// A table holds plain function pointers, so each body gets a function of its own.
tutti_entry entry_for(Body body) {
    static constexpr auto entries = []<std::size_t... Slot>(std::index_sequence<Slot...>) {
        return std::array<tutti_entry, most_bodies>{
            [](Arguments arguments) { bodies()[Slot](arguments); }...};
    }(std::make_index_sequence<most_bodies>());
    bodies().push_back(std::move(body));
    return entries.at(bodies().size() - 1);
}

void add_to_rows(Arguments given) {
    const tutti_argument& matrix = given[1];
    for (std::int64_t row = 0; row < matrix.rows; ++row) {
        for (std::int64_t col = 0; col < matrix.cols; ++col) {
            elements<unsigned>(matrix)[row * matrix.row_stride + col] += *elements<unsigned>(given[0]);
        }
    }
}

Kit& axpy_kit = Kit::make("axpy", {parameter("a", TUTTI_VALUE), parameter("x", TUTTI_READ),
                                   parameter("y", TUTTI_READWRITE)})
                    .add_everywhere([](Arguments given) {
                        // Unsigned, so that long random programs may wrap round.
                        for (std::int64_t i = 0; i < given[2].cols; ++i) {
                            elements<unsigned>(given[2])[i] +=
                                *elements<unsigned>(given[0]) * elements<unsigned>(given[1])[i];
                        }
                    });

Kit& iota_kit = Kit::make("iota", {parameter("first", TUTTI_VALUE), parameter("y", TUTTI_OVERWRITE)})
                    .add_everywhere([](Arguments given) {
                        for (std::int64_t i = 0; i < given[1].cols; ++i) {
                            elements<int>(given[1])[i] = *elements<int>(given[0]) + static_cast<int>(i);
                        }
                    });

Kit& bump_kit = Kit::make("bump", {parameter("amount", TUTTI_VALUE), parameter("m", TUTTI_READWRITE, true)})
                    .add_everywhere(add_to_rows);

Kit& bump_packed_kit =
    Kit::make("bump_packed", {parameter("amount", TUTTI_VALUE), parameter("m", TUTTI_READWRITE)})
        .add_everywhere([](Arguments given) {
            for (std::int64_t i = 0; i < given[1].rows * given[1].cols; ++i) {
                elements<int>(given[1])[i] += *elements<int>(given[0]);
            }
        });

}  // namespace

Kit& Kit::make(const std::string& name, std::vector<tutti_parameter> parameters) {
    static auto* const all = new std::deque<Kit>;
    static constexpr tutti_context_item context = {"n", TUTTI_SIZE};
    Kit& kit = all->emplace_back();
    kit.parameters_ = std::move(parameters);
    kit.interface_ = {kit.names_.emplace_back(name).c_str(),
                      kit.parameters_.data(),
                      kit.parameters_.size(),
                      &context,
                      1,
                      nullptr,
                      0,
                      &kit.state_,
                      nullptr,
                      -1,
                      0,
                      0};
    return kit;
}

Kit& Kit::add_native(const std::string& name, tutti_target target, Body body) {
    variants_.push_back({names_.emplace_back(name).c_str(), target, "0", entry_for(std::move(body)), nullptr,
                         nullptr, 0, nullptr, target == TUTTI_CUDA ? 1 : 0, nullptr, nullptr, 0, 0});
    interface_.variants = variants_.data();
    interface_.variant_count = variants_.size();
    return *this;
}

Kit& Kit::add(const std::string& name, tutti_target target, const Body& body) {
    if (target == TUTTI_CUDA) {
        return add_native(name, target, on_cuda(parameters_, body));
    }
    // No descriptor makes an OpenCL variant `async`. Here it lets callers' own launches be tested without a
    // GPU.
    return target == TUTTI_OPENCL ? add_native(name, target, on_opencl(parameters_, body)).enqueues()
                                  : add_native(name, target, body);
}

Kit& Kit::add_everywhere(const Body& body) {
    for (const tutti_target target : {TUTTI_CPU, TUTTI_OPENMP, TUTTI_CUDA, TUTTI_OPENCL}) {
        add(names_.front() + suffix_of(target), target, body);
    }
    return done();
}

Kit& Kit::done() {
    tutti_register(&interface_);
    return *this;
}

Kit& Kit::prepare(Body body, std::vector<std::size_t> inputs) {
    variants_.back().prepare = entry_for(std::move(body));
    variants_.back().prepare_input_count = inputs.size();
    variants_.back().prepare_inputs = prepare_inputs_.emplace_back(std::move(inputs)).data();
    return *this;
}

Kit& Kit::enqueues() {
    variants_.back().is_async = 1;
    return *this;
}

Kit& Kit::kernels(const char* source) {
    variants_.back().opencl =
        &opencl_.emplace_back(tutti_opencl{source, nullptr, nullptr, nullptr, nullptr, nullptr});
    return *this;
}

Kit& Kit::fingerprint(const char* hash) {
    variants_.back().fingerprint = hash;
    return *this;
}

Kit& Kit::constraints(const char* text, int (*suits_platform)()) {
    variants_.back().constraints = text;
    variants_.back().suits_platform = suits_platform;
    return *this;
}

void Kit::call(std::vector<tutti_argument> arguments, const unsigned char* allowed) {
    const auto operand =
        std::ranges::find_if(parameters_, [](const auto& one) { return one.access != TUTTI_VALUE; });
    const auto first = static_cast<std::size_t>(operand - parameters_.begin());
    const double size = first < arguments.size() ? static_cast<double>(arguments[first].rows) *
                                                       static_cast<double>(arguments[first].cols)
                                                 : 1;
    TUTTI_CALL(&interface_, arguments.data(), &size, allowed);
}

void axpy(std::int64_t n, int a, tutti::Operand<const int> x, tutti::Operand<int> y) {
    axpy_kit.call({value(a), x.vector(n), y.vector(n)});
}

void iota(std::int64_t n, int first, tutti::Operand<int> y) {
    iota_kit.call({value(first), y.vector(n)});
}

void bump(std::int64_t rows, std::int64_t cols, std::int64_t stride, int amount, tutti::Operand<int> m) {
    bump_kit.call({value(amount), m.matrix(rows, cols, stride)});
}

void bump_packed(std::int64_t rows, std::int64_t cols, int amount, tutti::Operand<int> m) {
    bump_packed_kit.call({value(amount), m.matrix(rows, cols, 0)});
}
