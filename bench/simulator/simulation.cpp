#include "simulation.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <random>

#include "strategy/ready_pool.hpp"

namespace simulator {
namespace {

using namespace tutti::runtime;

// Assumed, for a cluster's network.
constexpr Seconds time_to_serve_a_request = 20 * microsecond;
constexpr Seconds round_trip_to_manager = 100 * microsecond;

class Clock {
public:
    Seconds now() const { return now_; }
    void at(Seconds time, std::function<void()> action) { events_.emplace(time, std::move(action)); }

    void run() {
        while (!events_.empty()) {
            const auto event = events_.extract(events_.begin());
            now_ = event.key();
            event.mapped()();
        }
    }

private:
    Seconds now_ = 0;
    std::multimap<Seconds, std::function<void()>> events_;
};

bool share_data(const std::vector<std::size_t>& some, const std::vector<std::size_t>& others) {
    return std::ranges::find_first_of(some, others) != some.end();
}

/// What the nodes have in common.
struct World {
    World(const Pipeline& to_run, const Conditions& under)
        : pipeline(to_run),
          conditions(under),
          successors(to_run.operations.size()),
          predecessors(to_run.operations.size()),
          random_(under.seed) {
        const std::vector<Operation>& all = pipeline.operations;
        for (std::size_t later = 0; later < all.size(); ++later) {
            for (std::size_t earlier = 0; earlier < later; ++earlier) {
                if (share_data(all[earlier].writes, all[later].reads) ||
                    share_data(all[earlier].writes, all[later].writes) ||
                    share_data(all[earlier].reads, all[later].writes)) {
                    successors[earlier].push_back(later);
                    ++predecessors[later];
                }
            }
            for (Seconds& estimate : estimates.emplace_back(all[later].seconds)) {
                estimate *= factor_within(conditions.estimate_error);
            }
        }
        outcome.busy_s.resize(pipeline.devices.size() + 1);
    }

    double factor_within(double share) {
        return 1 + share * (2 * static_cast<double>(random_()) / std::mt19937::max() - 1);
    }

    const Pipeline& pipeline;
    const Conditions& conditions;
    std::vector<std::vector<std::size_t>> successors;  ///< by operation, like the next two
    std::vector<int> predecessors;
    std::vector<std::vector<Seconds>> estimates;
    Clock clock;
    int tiles_given = 0;
    Seconds manager_free_at = 0;
    Outcome outcome;

private:
    std::mt19937 random_;
};

struct Tile;

struct Task : ReadyTask {
    Tile* tile = nullptr;
    std::size_t operation = 0;
    int unlaunched = 0;  ///< of its predecessors, like the next
    int unfinished = 0;
    std::optional<SpaceId> latest_device;  ///< on which one of them was launched
    Seconds predecessors_end = 0;
    bool is_pooled = false;
};

struct Tile {
    std::vector<Task> tasks;
    /// By datum and space: from when it is there, or endless.
    std::vector<std::vector<Seconds>> valid_from;
    std::vector<Seconds> written_at;  ///< by datum: when the kernel that makes it ends
    std::size_t unfinished = 0;
    double weight = 1;
};

/// A place runs its tasks in the order given, and copies begin as a task is given. So its end is known then.
class Node {
public:
    Node(World& world, std::string_view strategy)
        : world_(world),
          pipeline_(world.pipeline),
          pool_(make_strategy(strategy), places_of(world.pipeline)) {
        for (const Place& place : pool_.situation.places) {
            spaces_.push_back({.free_at = std::vector<Seconds>(static_cast<std::size_t>(place.workers))});
        }
    }

    void ask_for_tile() {
        if (world_.tiles_given == pipeline_.tiles) {
            return;
        }
        ++world_.tiles_given;
        Seconds arrival = world_.clock.now();
        if (world_.conditions.nodes > 1) {
            world_.manager_free_at = std::max(world_.manager_free_at, arrival) + time_to_serve_a_request;
            arrival = world_.manager_free_at + round_trip_to_manager;
        }
        world_.clock.at(arrival, [this] { submit_tile(); });
    }

private:
    struct Space {
        std::vector<Seconds> free_at;  ///< by worker
        Seconds feeder_free_at = 0;
        Seconds up_free_at = 0;
        Seconds down_free_at = 0;
    };

    static std::vector<Place> places_of(const Pipeline& pipeline) {
        std::vector<Place> places = {{.workers = pipeline.cores}};
        for (const unsigned kind : pipeline.devices) {
            places.push_back({.kind = kind});
        }
        return places;
    }

    void submit_tile() {
        Tile& tile = window_.emplace_back();
        tile.weight = world_.factor_within(world_.conditions.tile_spread);
        tile.valid_from.assign(pipeline_.data.size(), std::vector(spaces_.size(), endless));
        for (std::vector<Seconds>& datum : tile.valid_from) {
            datum[host_space] = 0;
        }
        tile.written_at.resize(pipeline_.data.size());
        tile.tasks.resize(tile.unfinished = pipeline_.operations.size());
        pool_.situation.unready += tile.unfinished;
        for (std::size_t index = 0; index < tile.tasks.size(); ++index) {
            Task& task = tile.tasks[index];
            task.order = calls_made_++;
            task.tile = &tile;
            task.operation = index;
            task.unlaunched = task.unfinished = world_.predecessors[index];
            if (task.unlaunched == 0) {
                make_ready(task);
            }
        }
    }

    Seconds time_to_cross(std::size_t datum, bool is_upload) const {
        const simulator::Link& link = pipeline_.link;
        return link.latency_s +
               pipeline_.data[datum].bytes / (is_upload ? link.up_bytes_per_s : link.down_bytes_per_s);
    }

    void make_ready(Task& task) {
        task.passages.resize(spaces_.size());
        for (SpaceId space = 0; space < spaces_.size(); ++space) {
            Passage& passage = task.passages[space];
            passage.run = world_.estimates[task.operation][pipeline_.kind_of(space)];
            for (const std::size_t datum : pipeline_.operations[task.operation].reads) {
                if (const std::vector<Seconds>& valid = task.tile->valid_from[datum];
                    valid[space] == endless) {
                    passage.copies += (valid[host_space] == endless ? time_to_cross(datum, false) : 0) +
                                      (space != host_space ? time_to_cross(datum, true) : 0);
                }
            }
        }
        --pool_.situation.unready;
        task.tied_to = task.unfinished > 0 ? task.latest_device : std::nullopt;
        task.is_pooled = true;
        pool_.add(task);
        feed();
    }

    Seconds cross(std::size_t datum, Space& device, bool is_upload, Seconds earliest) {
        Seconds& free_at = world_.conditions.copies_stop_kernels ? device.free_at.front()
                           : is_upload                           ? device.up_free_at
                                                                 : device.down_free_at;
        world_.outcome.bytes_copied += pipeline_.data[datum].bytes;
        return free_at = std::max({free_at, earliest, world_.clock.now()}) + time_to_cross(datum, is_upload);
    }

    /// Says when it is there. Between devices it goes through the host.
    Seconds bring(Tile& tile, std::size_t datum, SpaceId space) {
        std::vector<Seconds>& valid = tile.valid_from[datum];
        if (valid[space] == endless && valid[host_space] == endless) {
            const auto source = std::ranges::min_element(valid);
            valid[host_space] = cross(datum, spaces_[static_cast<std::size_t>(source - valid.begin())], false,
                                      tile.written_at[datum]);
        }
        if (valid[space] == endless) {
            valid[space] = cross(datum, spaces_[space], true, valid[host_space]);
        }
        return valid[space];
    }

    void feed() {
        while (const std::optional<Handing> handing = pool_.next()) {
            start(static_cast<Task&>(*handing->task), handing->space);
        }
    }

    void start(Task& task, SpaceId space) {
        const Operation& operation = pipeline_.operations[task.operation];
        task.is_pooled = false;
        Seconds begin = world_.clock.now();
        for (const std::size_t datum : operation.reads) {
            begin = std::max(begin, bring(*task.tile, datum, space));
        }
        Seconds& free_at = *std::ranges::min_element(spaces_[space].free_at);
        const Seconds run = task.tile->weight * operation.seconds[pipeline_.kind_of(space)];
        if (space == host_space) {
            free_at = std::max({free_at, begin, task.predecessors_end}) + world_.conditions.task_s + run;
        } else {
            Seconds& launched_at = spaces_[space].feeder_free_at;
            launched_at = std::max(launched_at, begin) + world_.conditions.task_s;
            free_at = std::max({free_at, launched_at, task.predecessors_end}) + run;
            world_.clock.at(launched_at, [this, &task, space, end = free_at] { release(task, space, end); });
        }
        Place& place = pool_.situation.places[space];
        ++place.held;
        place.booked += task.passages[space].run;
        world_.outcome.busy_s[space] += run;
        world_.clock.at(free_at, [this, &task, space] { finish(task, space); });
    }

    /// As with `async` variants, what follows a kernel is ready once that has been launched.
    void release(Task& task, SpaceId space, Seconds end) {
        Tile& tile = *task.tile;
        for (const std::size_t datum : pipeline_.operations[task.operation].writes) {
            std::ranges::fill(tile.valid_from[datum], endless);
            tile.valid_from[datum][space] = world_.clock.now();
            tile.written_at[datum] = end;
        }
        for (const std::size_t index : world_.successors[task.operation]) {
            Task& successor = tile.tasks[index];
            successor.predecessors_end = std::max(successor.predecessors_end, end);
            successor.latest_device = space != host_space ? space : successor.latest_device;
            if (--successor.unlaunched == 0) {
                successor.follows = space;
                make_ready(successor);
            }
        }
    }

    void finish(Task& task, SpaceId space) {
        Tile& tile = *task.tile;
        Place& place = pool_.situation.places[space];
        place.booked = --place.held > 0 ? place.booked - task.passages[space].run : 0;
        for (const std::size_t index : world_.successors[task.operation]) {
            if (Task& successor = tile.tasks[index]; --successor.unfinished == 0 && successor.is_pooled) {
                pool_.untie(successor);
            }
        }
        if (space == host_space) {
            release(task, space, world_.clock.now());
        }
        feed();
        if (--tile.unfinished == 0 && &tile == &window_.front()) {
            read_oldest_tile();
        }
    }

    void read_oldest_tile() {
        Seconds end = world_.clock.now();
        for (std::size_t datum = 0; datum < pipeline_.data.size(); ++datum) {
            end = pipeline_.data[datum].is_output ? std::max(end, bring(window_.front(), datum, host_space))
                                                  : end;
        }
        world_.clock.at(end, [this] {
            world_.outcome.makespan_s = world_.clock.now();
            window_.pop_front();
            ask_for_tile();
            if (!window_.empty() && window_.front().unfinished == 0) {
                read_oldest_tile();
            }
        });
    }

    World& world_;
    const Pipeline& pipeline_;
    ReadyPool pool_;
    std::vector<Space> spaces_;
    std::deque<Tile> window_;
    std::uint64_t calls_made_ = 0;
};

}  // namespace

Outcome simulate(const Pipeline& pipeline, std::string_view strategy, const Conditions& conditions) {
    World world(pipeline, conditions);
    std::deque<Node> nodes;
    for (int node = 0; node < conditions.nodes; ++node) {
        nodes.emplace_back(world, strategy);
    }
    for (int tile = 0; tile < pipeline.window; ++tile) {
        for (Node& node : nodes) {
            node.ask_for_tile();
        }
    }
    world.clock.run();
    return world.outcome;
}

}  // namespace simulator
