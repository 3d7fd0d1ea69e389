#include "call/component.hpp"

#include <fmt/core.h>

#include <bit>
#include <cctype>

#include "support/hash.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t remembered_per_candidate = 128;

std::string file_name_for(std::string name) {
    std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    return name.substr(0, 100);
}

ModelFile file_of(const tutti_interface& interface, const tutti_variant& variant) {
    const std::string name =
        fmt::format("{}-{}.json", file_name_for(variant.name), file_name_for(variant.fingerprint));
    // Different types, such as `int*` and `int&`, can come out as the same file name.
    const std::string instance = interface.instance == nullptr
                                     ? ""
                                     : fmt::format("-{}-{:08x}", file_name_for(interface.instance),
                                                   stable_hash(interface.instance) >> 32U);
    return {std::filesystem::path(file_name_for(interface.name) + instance) / name,
            {interface.context_names, interface.context_names + interface.context_count}};
}

}  // namespace

Component::Component(Registration& registered, const Machine& machine, const Settings& settings,
                     const Store& store)
    : registration(registered), title(title_of(interface())) {
    for (const std::size_t index : permitted_variants(interface(), settings)) {
        Variant& variant = variants.emplace_back();
        variant.glue = &interface().variants[index];
        variant.index = index;
        variant.suits_platform =
            variant.glue->suits_platform == nullptr || variant.glue->suits_platform() != 0;
        variant.file = file_of(interface(), *variant.glue);
        variant.models = store.load(variant.file);
    }
    for (SpaceId space = machine.cores.host > 0 ? 0 : 1; space < machine.spaces.size(); ++space) {
        for (Variant& variant : variants) {
            if (variant.suits_platform &&
                kind_of(variant.glue->target) == machine.spaces[space]->facts().kind) {
                candidates.push_back({&variant, space, machine.spaces[space].get()});
            }
        }
    }
    remembered_.resize(std::bit_ceil(remembered_per_candidate * candidates.size()));
}

ModelKey Component::key_of(std::size_t candidate, Activity activity, int threads) const {
    return {candidates[candidate].place->facts().name, activity == Activity::run ? "run" : "prepare",
            threads};
}

const Estimate& Component::predict(std::size_t candidate, Activity activity, int threads,
                                   std::span<const double> context) {
    std::uint64_t key = mix(candidate * 2 + static_cast<std::size_t>(activity) + 1,
                            static_cast<std::uint64_t>(threads) << 32U);
    for (const double value : context) {
        // The exponent and five bits more: values within 3% share an answer.
        key = mix(key, std::bit_cast<std::uint64_t>(value) >> 47U);
    }
    Variant& variant = *candidates[candidate].variant;
    Remembered& slot = remembered_[key & (remembered_.size() - 1)];
    if (slot.key != key || slot.revision != variant.revision) {
        slot = {
            key, variant.revision,
            predict_for_threads(variant.models, key_of(candidate, activity, threads), Point::of(context))};
    }
    return slot.estimate;
}

void Component::record(std::size_t candidate, Activity activity, int threads, std::span<const double> context,
                       Seconds seconds, Warmth warmth) {
    Variant& variant = *candidates[candidate].variant;
    Model& model = variant.models[key_of(candidate, activity, threads)];
    const std::uint64_t before = model.revision();
    model.add(Point::of(context), seconds, warmth);
    variant.revision += model.revision() - before;
}

bool Component::save(Store& store) {
    bool saved = true;
    for (Variant& variant : variants) {
        saved = store.save(variant.file, variant.models) && saved;
    }
    return saved;
}

}  // namespace tutti::runtime
