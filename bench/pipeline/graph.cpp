#include "graph.hpp"

#include <algorithm>

#include "../baseline/entry.hpp"
#include "arrays.hpp"
#include "operations/variants.hpp"

namespace noting {

/// Stands for an array, so that a call on it is noted in a graph and not made.
template <class T>
struct Array {
    explicit Array(std::size_t size) : bytes(size * sizeof(T)) {}
    explicit Array(const std::vector<T>& values) : bytes(values.size() * sizeof(T)), constant(bytes) {
        std::memcpy(constant.data(), values.data(), bytes);
    }

    std::size_t bytes;
    Bytes constant;
    mutable Graph* graph = nullptr;
    mutable std::size_t index = 0;
};

template <class... Parameters, class... Arguments>
void note(Call call, void (* /*variant*/)(Parameters...), const Arguments&... arguments) {
    Graph* graph = nullptr;
    std::size_t values = 0;
    const auto add = [&]<class Argument>(const Argument& argument, bool is_read) {
        if constexpr (std::is_arithmetic_v<Argument>) {
            call.values.at(values++) = argument;
        } else if (argument.graph == nullptr) {
            throw std::logic_error("arrays.hpp lacks an operand of " + call.name);
        } else {
            graph = argument.graph;
            call.operands.push_back(argument.index);
            call.outputs += is_read ? 0 : 1;
        }
    };
    (add(arguments, std::is_const_v<std::remove_pointer_t<Parameters>>), ...);
    graph->calls.push_back(std::move(call));
}

// Without CUDA its variants are not compiled, and must not be named.
#ifdef STARPU_USE_CUDA
#define ON_GPU(name) enter<pathology::name##_cuda>
#else
#define ON_GPU(name) nullptr
#endif

#define NOTED(name)                                                                                     \
    template <class... Arguments>                                                                       \
    void name(const Arguments&... arguments) {                                                          \
        note({#name, enter<pathology::name##_cpu>, ON_GPU(name)}, pathology::name##_cpu, arguments...); \
    }

NOTED(sift_colours)
NOTED(unmix)
NOTED(threshold_residue)
NOTED(drop_blood)
NOTED(take_gradient)
NOTED(open_disk)
NOTED(reconstruct)
NOTED(select_regions)
NOTED(filter_areas)
NOTED(fill_holes)
NOTED(label_regions)
NOTED(measure_distances)
NOTED(level_peaks)
NOTED(part_basins)
NOTED(measure_shapes)
NOTED(measure_texture)
NOTED(collect_nuclei)

}  // namespace noting

void Call::run(Entry entry, std::span<void* const> addresses) const {
    std::array<starpu_vector_interface, STARPU_NMAXBUFS> vectors{};
    std::array<void*, STARPU_NMAXBUFS> buffers{};
    for (std::size_t at = 0; at < operands.size(); ++at) {
        vectors[at].ptr = reinterpret_cast<std::uintptr_t>(addresses[operands[at]]);
        buffers[at] = &vectors[at];
    }
    TaskValues carried{values};
    entry(buffers.data(), &carried);
}

Graph::Graph(int rows, int cols) {
    const noting::Array<std::uint8_t> rgb(3UL * rows * cols);
    pathology::TileCalls<noting::Array> tile{rows, cols, pathology::Method()};
    const auto add = [this](const char* name, const auto& array) {
        array.graph = this;
        array.index = data.size();
        data.push_back({name, array.bytes, array.constant});
    };
    add("rgb", rgb);
    add("shares", tile.shares);
    for_each_written(tile, add);
    tile.submit(rgb);
}

double Graph::operand_bytes(const std::string& operation) const {
    double bytes = 0;
    for (const std::size_t operand :
         calls.at(std::ranges::find(calls, operation, &Call::name) - calls.begin()).operands) {
        bytes += static_cast<double>(data[operand].bytes);
    }
    return bytes;
}

HostTile::HostTile(const Graph& graph) {
    for (const Datum& datum : graph.data) {
        arrays.emplace_back(datum.constant).resize(datum.bytes);
    }
    for (Bytes& array : arrays) {
        addresses.push_back(array.data());
    }
}
