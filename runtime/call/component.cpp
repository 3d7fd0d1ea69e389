#include "call/component.hpp"

#include <fmt/core.h>

#include "support/notice.hpp"

namespace tutti::runtime {

Component::Component(Registration& registered, const Machine& machine, const Settings& settings,
                     const Store& store, const std::optional<Description>& platform, Shelf& states)
    : registration(registered), shelf(states), title(title_of(interface())), predictor(interface()) {
    for (const std::size_t index : permitted_variants(interface(), settings)) {
        Variant& variant = variants.emplace_back();
        variant.glue = &interface().variants[index];
        variant.index = index;
        variant.suits_platform =
            variant.glue->suits_platform == nullptr || variant.glue->suits_platform() != 0;
        const Subject subject = {title, variant.glue->name, variant.glue->fingerprint,
                                 predictor.layout.size_names(), predictor.layout.hint_names()};
        variant.file = store.load(path_of_variant(subject), subject);
        if (!variant.file.fault.empty() && !settings.examination) {
            notice(fmt::format("'{}' runs only where no other variant can, since it failed in training: {}",
                               subject.variant, variant.file.fault));
        }
    }
    for (SpaceId space = machine.cores.host > 0 ? 0 : 1; space < machine.spaces.size(); ++space) {
        for (Variant& variant : variants) {
            const Space::Facts& device = machine.spaces[space]->facts();
            if (variant.suits_platform && kind_of(variant.glue->target) == device.kind &&
                machine.spaces[space]->suits(*variant.glue)) {
                candidates.push_back({&variant, space, machine.spaces[space].get()});
                predictor.add_candidate(
                    variant.file.models, device.name,
                    platform ? Roofline::of(*platform, device.name) : std::nullopt,
                    {variant.glue->links_library != 0, variant.glue->target == TUTTI_OPENMP});
            }
        }
    }
}

bool Component::save(Store& store) {
    bool saved = true;
    for (Variant& variant : variants) {
        saved = store.save(variant.file) && saved;
    }
    return saved;
}

}  // namespace tutti::runtime
