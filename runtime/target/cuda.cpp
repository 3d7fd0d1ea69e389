// Variants run on a stream of our own rather than StarPU's, which must be empty when a task ends. That
// lets a kernel be left running while its successor is enqueued behind it.
#include <cuda_runtime_api.h>
#include <starpu.h>
#include <starpu_cuda.h>

#include <array>
#include <atomic>
#include <mutex>
#include <utility>

#include "target/cuda_calls.hpp"
#include "target/cuda_clock.hpp"
#include "target/cuda_context.hpp"
#include "target/cuda_relay.hpp"
#include "target/space.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t least_tray_bytes = std::size_t{64} << 10U;
constexpr Ticket most_running = 64;
/// Recording an event costs a good part of a launch, so short kernels share a ticket and its event. Whoever
/// waits for the first of them waits for all, which are predicted to take less than this.
constexpr Seconds longest_shared_ticket = 100 * microsecond;

void check(cudaError_t status) {
    if (status == cudaSuccess) {
        return;
    }
    const std::string text = std::string("CUDA: ") + cudaGetErrorString(status);
    // A fault inside a kernel stays with the process; any other is cleared by asking for it.
    clear_cuda_error();
    if (cudaDeviceSynchronize() != cudaSuccess) {
        throw DeviceLost(text);
    }
    throw std::runtime_error(text);
}

/// A variant that is running on this thread. Its launches are checked when it returns, so their error must
/// outlast what we ask of CUDA meanwhile: a nested call, or an allocation that fails at first.
class Entered {
public:
    Entered() {
        save_error();
        clear_cuda_error();
        innermost = this;
    }
    ~Entered() { innermost = outer_; }
    Entered(const Entered&) = delete;
    Entered& operator=(const Entered&) = delete;

    static void save_error() {
        if (innermost != nullptr) {
            innermost->saved_ = innermost->error();
        }
    }

    cudaError_t error() const { return saved_ != cudaSuccess ? saved_ : cudaGetLastError(); }

private:
    static inline thread_local Entered* innermost = nullptr;
    Entered* outer_ = innermost;
    cudaError_t saved_ = cudaSuccess;
};

void* address_of(Rows rows) {
    return reinterpret_cast<void*>(rows.buffer + rows.offset);
}

Space::Facts facts_of(int worker) {
    const int device = starpu_worker_get_devid(worker);
    const unsigned node = starpu_worker_get_memory_node(worker);
    check(cudaSetDevice(device));
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    check(cudaMemGetInfo(&free_bytes, &total_bytes));
    // StarPU keeps a tenth of what is free in reserve.
    const std::size_t capacity =
        std::min(static_cast<std::size_t>(starpu_memory_get_total(node)), free_bytes / 10 * 9);
    const std::string name = starpu_cuda_get_device_properties(static_cast<unsigned>(worker))->name;
    return {SpaceKind::cuda, "cuda: " + name, node, worker, device, capacity, capacity};
}

class CudaSpace final : public Space {
public:
    explicit CudaSpace(int worker) : Space(facts_of(worker)), context_(InContext::current()) {
        // A stream that orders itself with the default one, on which PEPPHER's variants launch.
        check(cudaStreamCreate(&stream_));
        check(cudaStreamCreateWithFlags(&copy_stream_, cudaStreamNonBlocking));
        relay_ = std::make_unique<CudaRelay>(facts().device);
        // The default pool is the application's, and gives its memory back at every wait.
        cudaMemPoolProps properties{};
        properties.allocType = cudaMemAllocationTypePinned;
        properties.location.type = cudaMemLocationTypeDevice;
        properties.location.id = facts().device;
        const cudaError_t status = cudaMemPoolCreate(&pool_, &properties);
        if (!succeeds(status) && status == cudaErrorNotSupported) {
            throw std::runtime_error(facts().name +
                                     " has no memory pools; set STARPU_NCUDA=0 to do without it");
        }
        check(status);
        std::uint64_t kept_bytes = facts().capacity_bytes / 16;
        check(cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &kept_bytes));
        for (cudaEvent_t& event : events_) {
            check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
        }
    }

    ~CudaSpace() override {
        const InContext ours(context_);
        relay_.reset();
        for (cudaEvent_t event : events_) {
            dismiss(cudaEventDestroy(event));
        }
        dismiss(cudaFreeHost(tray_));
        dismiss(cudaMemPoolDestroy(pool_));
        dismiss(cudaStreamDestroy(copy_stream_));
        dismiss(cudaStreamDestroy(stream_));
    }

    // StarPU prints a warning unless its own stream has been asked for.
    void load(const tutti_variant& /*variant*/) override {
        if (starpu_worker_get_id() == facts().worker) {
            static_cast<void>(starpu_cuda_get_local_stream());
        }
    }

    void announce(Seconds predicted) override {
        const Seconds work = predicted > 0 ? predicted : longest_shared_ticket;
        if (work_on_open_ticket_ + work >= longest_shared_ticket) {
            close_ticket();
        }
        work_on_open_ticket_ += work;
    }

    void enter(const tutti_variant& variant, tutti_entry entry, const tutti_argument* arguments,
               int /*threads*/) override {
        if (variant.is_async == 0) {
            // It may launch on a stream that does not wait for what was left running on ours.
            check(cudaStreamSynchronize(stream_));
            used_other_streams_ = true;
        }
        Entered entered;
        try {
            entry(arguments);
        } catch (...) {
            // What it left would pass for the error of the application, or of an outer variant.
            clear_cuda_error();
            throw;
        }
        check(entered.error());
    }

    void finish() override {
        if (std::exchange(used_other_streams_, false)) {
            check(cudaStreamSynchronize(cudaStreamLegacy));
            check(cudaStreamSynchronize(cudaStreamPerThread));
        }
        check(cudaStreamSynchronize(stream_));
        work_on_open_ticket_ = 0;
        closed_ += std::exchange(has_open_ticket_, false) ? 1 : 0;
        ended_ = closed_.load();
    }

    bool can_chain(const tutti_variant& variant) const override {
        return variant.is_async != 0 && !used_other_streams_;
    }

    Ticket leave_running() override {
        has_open_ticket_ = true;
        return closed_ + 1;
    }

    // Tickets end in order and each query takes a microsecond, so this halves the doubtful ones.
    Ticket poll() override {
        close_ticket();
        Ticket running = closed_ + 1;
        for (Ticket ended = ended_; ended + 1 < running; ended = ended_) {
            const Ticket middle = (ended + running) / 2;
            const cudaError_t status = cudaEventQuery(event_of(middle));
            if (status == cudaErrorNotReady) {
                running = middle;
            } else {
                check(status);
                note_ended(middle);
            }
        }
        return ended_;
    }

    void await(Ticket ticket) noexcept override {
        if (ticket <= ended_) {
            return;
        }
        const InContext ours(context_);
        // The lock keeps the event from being recorded anew while it is waited for.
        const std::lock_guard guard(events_mutex_);
        if (ticket > closed_) {
            dismiss(cudaStreamSynchronize(stream_));
        } else if (ticket > ended_ && succeeds(cudaEventSynchronize(event_of(ticket)))) {
            note_ended(ticket);
        }
    }

    Moment moment_in(void* stream) override { return clock_.moment_in(static_cast<cudaStream_t>(stream)); }

    std::optional<std::string> fault() override {
        const InContext ours(context_);
        const cudaError_t status = cudaStreamQuery(stream_);
        if (status == cudaSuccess || status == cudaErrorNotReady) {
            return std::nullopt;
        }
        return std::string("CUDA: ") + cudaGetErrorString(status);
    }

    void visit(const std::function<void()>& work) override {
        // Entering a variant would clear an error that the application has yet to ask for.
        if (cudaPeekAtLastError() == cudaSuccess) {
            const InContext ours(context_);
            work();
        }
    }

    std::uintptr_t tray_on_host(std::size_t bytes) override {
        if (bytes > tray_bytes_) {
            dismiss(cudaFreeHost(std::exchange(tray_, nullptr)));
            tray_bytes_ = 0;
            const std::size_t room = std::bit_ceil(std::max(bytes, least_tray_bytes));
            check(cudaMallocHost(&tray_, room));
            tray_bytes_ = room;
        }
        return reinterpret_cast<std::uintptr_t>(tray_);
    }

    void send(Rows to, Rows from, RowShape shape) override { copy(to, from, shape, stream_); }
    void receive(Rows to, Rows from, RowShape shape) override { copy(to, from, shape, stream_); }

    std::uintptr_t allocate(std::size_t bytes) override {
        void* buffer = nullptr;
        Entered::save_error();
        check(cudaMallocFromPoolAsync(&buffer, bytes, pool_, stream_));
        return reinterpret_cast<std::uintptr_t>(buffer);
    }

    void release(std::uintptr_t buffer) noexcept override {
        const InContext ours(context_);
        dismiss(cudaFreeAsync(reinterpret_cast<void*>(buffer), stream_));
    }

    void trim() noexcept override {
        const InContext ours(context_);
        dismiss(cudaStreamSynchronize(stream_));
        dismiss(cudaMemPoolTrimTo(pool_, 0));
    }

    void copy_within(Rows to, Rows from, RowShape shape) override { copy(to, from, shape, stream_); }

    void upload(Rows to, Rows from, RowShape shape) override {
        copy(to, from, shape, copy_stream_);
        check(cudaStreamSynchronize(copy_stream_));
    }

    void download(Rows to, Rows from, RowShape shape) override { upload(to, from, shape); }

    bool relay(std::uintptr_t to, std::uintptr_t from, std::size_t bytes, bool is_upload,
               int spare_cores) override {
        const InContext ours(context_);
        if (!relay_->suits(address_of({is_upload ? from : to}), bytes, spare_cores)) {
            return false;
        }
        check(relay_->copy(address_of({to}), address_of({from}), bytes, is_upload, spare_cores));
        return true;
    }

    void* cuda_stream() override { return stream_; }

private:
    static void copy(Rows to, Rows from, RowShape shape, cudaStream_t stream) {
        check(enqueue_copy(to, from, shape, stream));
    }

    void close_ticket() {
        work_on_open_ticket_ = 0;
        if (!has_open_ticket_) {
            return;
        }
        const Ticket ticket = closed_ + 1;
        if (ticket > most_running) {
            await(ticket - most_running);
        }
        const std::lock_guard guard(events_mutex_);
        check(cudaEventRecord(event_of(ticket), stream_));
        closed_ = ticket;
        has_open_ticket_ = false;
    }

    cudaEvent_t event_of(Ticket ticket) const { return events_[ticket % most_running]; }

    void note_ended(Ticket ticket) {
        Ticket before = ended_;
        while (before < ticket && !ended_.compare_exchange_weak(before, ticket)) {
        }
    }

    void* context_;
    CudaClock clock_{context_};
    cudaStream_t stream_ = nullptr;
    cudaStream_t copy_stream_ = nullptr;
    std::unique_ptr<CudaRelay> relay_;
    cudaMemPool_t pool_ = nullptr;
    std::array<cudaEvent_t, most_running> events_{};
    void* tray_ = nullptr;
    std::size_t tray_bytes_ = 0;
    std::mutex events_mutex_;
    bool has_open_ticket_ = false;  ///< the one after `closed_` has been handed out, and has no event yet
    Seconds work_on_open_ticket_ = 0;
    std::atomic<Ticket> closed_ = 0;
    std::atomic<Ticket> ended_ = 0;
    bool used_other_streams_ = false;
};

}  // namespace

int count_cuda_devices() {
    int count = 0;
    return succeeds(cudaGetDeviceCount(&count)) ? std::min(count, STARPU_MAXCUDADEVS) : 0;
}

std::size_t cuda_memory_bytes(int device) {
    cudaDeviceProp properties{};
    if (const cudaError_t status = cudaGetDeviceProperties(&properties, device); !succeeds(status)) {
        throw Error(std::string("a device does not start: CUDA: ") + cudaGetErrorString(status));
    }
    return properties.totalGlobalMem;
}

std::unique_ptr<Space> make_cuda_space(int worker) {
    return std::make_unique<CudaSpace>(worker);
}

}  // namespace tutti::runtime
