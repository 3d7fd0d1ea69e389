#include "call/engine.hpp"

#include "call/preparation.hpp"
#include "machine/link_guess.hpp"
#include "observe/observer.hpp"
#include "probe/known_platform.hpp"
#include "support/machine_key.hpp"

namespace tutti::runtime {
namespace {

constexpr Seconds least_time_between_saves = 60;
/// Every call stands still meanwhile, and a store on a network may be slow.
constexpr double most_share_for_saving = 0.001;

std::vector<Link> links_of(const Machine& machine, const Settings& settings,
                           const std::optional<Description>& platform, ModelSet& copies,
                           ModelSet& round_trips) {
    std::vector<Link> links;
    links.reserve(machine.spaces.size());
    for (const std::unique_ptr<Space>& space : machine.spaces) {
        const Space::Facts& facts = space->facts();
        links.emplace_back(copies, round_trips, facts.name,
                           guess_link(facts, platform ? platform->unit(facts.name) : nullptr,
                                      machine.cores.machine, !settings.reproducible));
    }
    return links;
}

std::vector<std::string> device_names(const Machine& machine) {
    std::vector<std::string> names(machine.spaces.size());
    std::ranges::transform(machine.spaces, names.begin(), [](const auto& one) { return one->facts().name; });
    return names;
}

}  // namespace

Engine::Engine(Settings given, bool with_workers, DeviceWishes wishes)
    : settings(std::move(given)),
      observer(settings.explain || !settings.trace.empty() ? std::make_unique<Observer>(settings) : nullptr),
      tasks(*this),
      machine(with_workers ? std::make_unique<Machine>(settings, wishes, tasks)
                           : std::make_unique<Machine>()),
      store(settings.home.empty() ? settings.home : settings.home / "models" / machine_key(),
            settings.examination ? std::vector<std::string>() : device_names(*machine)),
      platform(settings.examination ? std::nullopt : known_platform(settings.home)),
      copies(store.load(links_file, links_subject())),
      round_trips(store.load(round_trips_file, round_trips_subject())),
      links(links_of(*machine, settings, platform, copies.models, round_trips.models)),
      coherence(machine->policy.get(), links, settings.learn),
      stays(settings.home.empty() ? settings.home : settings.home / "regions"),
      backlog(*this),
      pooling(*this),
      next_save_at(now() + least_time_between_saves) {
    settings.learn = settings.learn && with_workers;
    for (const std::unique_ptr<Space>& space : machine->spaces) {
        space->release_idle_states = [this, full = space.get()] {
            Lock lock(monitor().mutex);
            shelf.discard_in(full);
            release_discarded(lock, shelf);
        };
    }
}

Engine::~Engine() = default;

Component& Engine::component_of(const tutti_interface& interface) {
    Registration& registered = registration_of(interface);
    if (registered.component == nullptr) {
        registered.component =
            &components.emplace_back(registered, *machine, settings, store, platform, shelf);
    }
    return *registered.component;
}

Call& Engine::new_call(Component& component) {
    if (spare_calls.empty()) {
        spare_calls.emplace_back();
    }
    calls.splice(calls.end(), spare_calls, spare_calls.begin());
    Call& call = calls.back();
    call.position = std::prev(calls.end());
    call.component = &component;
    call.sequence = next_sequence++;
    call.thread = this_thread();
    return call;
}

void Engine::recycle(Call& call) {
    if (call.course.record) {
        observer->let_go(*call.course.record);
    }
    static_cast<Job&>(call) = {};
    call.uses.clear();
    call.claims.clear();
    call.own_pieces.clear();
    call.terms = {};
    call.course = {};
    spare_calls.splice(spare_calls.begin(), calls, call.position);
    monitor().notify();
}

bool Engine::save_models() {
    if (!settings.learn) {
        return true;
    }
    stays.save();
    bool saved = store.save(copies);
    saved = store.save(round_trips) && saved;
    for (Component& component : components) {
        saved = component.save(store) && saved;
    }
    return saved;
}

bool Engine::save_models_if_due() {
    const Seconds start = now();
    if (start < next_save_at || settings.examination) {
        return false;
    }
    save_models();
    next_save_at = now() + std::max(least_time_between_saves, (now() - start) / most_share_for_saving);
    return true;
}

}  // namespace tutti::runtime
