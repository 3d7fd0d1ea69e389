#include "perfmodel/predictor.hpp"

#include <tuple>

namespace tutti::runtime {
namespace {

constexpr std::size_t remembered_per_candidate = 512;
constexpr std::size_t most_remembered = 8192;
constexpr std::uint64_t foreseen_between_revisions = 32;
/// Bounds a variant's file, whatever values its enums take.
constexpr std::size_t most_models = 256;

/// Its first run may compile kernels, and load libraries of hundreds of megabytes.
constexpr Seconds longest_warm_up_on_a_device = 30;

constexpr double doubt_of_borrowing = 1.2;
/// A category may well reverse the order of the variants.
constexpr double hope_in_a_new_category = 8;

constexpr std::array activity_names = {"run",
                                       "prepare",
                                       "part",
                                       "chunks",
                                       "ordered part",
                                       "ordered chunks",
                                       "part with copies",
                                       "chunks with copies",
                                       "ordered part with copies",
                                       "ordered chunks with copies",
                                       "part on pointers",
                                       "chunks on pointers",
                                       "ordered part on pointers",
                                       "ordered chunks on pointers"};

const char* name_of(Activity activity) {
    return activity_names[static_cast<std::size_t>(activity)];
}

/// Half way between no speed-up and a perfect one, with a doubt that reaches both.
Estimate for_threads(Estimate estimate, int had, int wanted) {
    if (had != wanted) {
        const double scale = std::sqrt(static_cast<double>(had) / wanted);
        estimate.seconds *= scale;
        estimate.doubt *= std::max(scale, 1 / scale);
        estimate.settled = false;
    }
    return estimate;
}

/// Bytes alone say too little: a few may stand for any amount of work.
void add_guess(Estimate& estimate, const Roofline& roofline, Make make, const Demand& demand, int threads) {
    const bool can_guess = demand.flops > 0;
    estimate.least_by_roofline = roofline.least(can_guess ? demand : Demand(), threads);
    estimate.guess = can_guess ? roofline.guess(demand, threads, make) : 0;
    estimate.seconds = estimate.known() ? estimate.seconds : estimate.guess;
}

}  // namespace

void Predictor::add_candidate(ModelSet& models, std::string device, std::optional<Roofline> roofline,
                              Make make) {
    sources_.push_back({&models, std::move(device), std::move(roofline), make});
    remembered_.clear();
}

Predictor::Answer Predictor::nearest_answer(const Work& work, const Place& wanted) const {
    const Source& source = sources_[work.candidate];
    const auto rank = [&](const Answer& one) {
        return std::tuple(!one.estimate.known(), one.place != wanted, one.place.category != wanted.category,
                          one.estimate.cold, one.estimate.doubt);
    };
    Answer best = {{}, wanted};
    for (const bool any_category : {false, true}) {
        for (auto& [key, model] : *source.models) {
            if ((!any_category && key.category != wanted.category) ||
                key.activity != name_of(work.activity) || key.device != source.device) {
                continue;
            }
            const Point at = model.with_familiar_hints(wanted.at);
            const Estimate estimate =
                source.is_host() ? model.predict(at) : model.predict(at, longest_warm_up_on_a_device);
            Answer answer = {
                for_threads(estimate, key.threads, work.threads), {at, key.category}, &model, key.threads};
            if (rank(answer) < rank(best)) {
                best = std::move(answer);
            }
        }
        if (best.estimate.known()) {
            break;
        }
    }
    return best;
}

Estimate Predictor::borrowed(const Work& work, const Place& wanted, const Answer& nearest) const {
    Estimate estimate = nearest.estimate;
    double scale = 1;
    double least_doubt = std::numeric_limits<double>::infinity();
    for (std::size_t rival = 0; rival < sources_.size(); ++rival) {
        const Work theirs = {rival, work.activity, work.threads};
        const Answer here = nearest_answer(theirs, wanted);
        if (!here.estimate.known() || here.estimate.cold || here.place != wanted) {
            continue;
        }
        const Answer there = nearest_answer(theirs, nearest.place);
        if (const double doubt = here.estimate.doubt * there.estimate.doubt; doubt < least_doubt) {
            least_doubt = doubt;
            scale = here.estimate.seconds / there.estimate.seconds;
        }
    }
    estimate.seconds *= scale;
    estimate.doubt *= doubt_of_borrowing;
    estimate.settled = false;
    estimate.hope = nearest.place.category != wanted.category ? estimate.seconds / hope_in_a_new_category : 0;
    return estimate;
}

bool Predictor::has_lagged(const Work& work, const Answer& own) const {
    // Less than this may be the fixed cost of a library.
    constexpr Seconds least_gap = 20 * microsecond;
    if (!sources_[work.candidate].is_host() || !own.estimate.vague() || own.estimate.floor == 0) {
        return false;
    }
    const Place sampled = {own.model->nearest_sampled(own.place.at), own.place.category};
    const Seconds at_best = nearest_answer(work, sampled).estimate.at_best();
    for (std::size_t rival = 0; rival < sources_.size() && at_best > least_gap; ++rival) {
        const Answer theirs = nearest_answer({rival, work.activity, work.threads}, sampled);
        if (sources_[rival].is_host() && theirs.threads == own.threads && !theirs.estimate.vague() &&
            at_best > 2 * theirs.estimate.seconds + least_gap) {
            return true;
        }
    }
    return false;
}

std::uint64_t Predictor::key_of(const Work& work, const Context& context) {
    return mix(
        mix(context.key, work.candidate * activity_names.size() + static_cast<std::size_t>(work.activity)),
        static_cast<std::uint64_t>(work.threads));
}

Predictor::Remembered& Predictor::slot_for(std::uint64_t key) {
    if (remembered_.empty()) {
        remembered_.resize(
            std::min(std::bit_ceil(remembered_per_candidate * sources_.size()), most_remembered));
    }
    // A key has two places, or contexts that share one would evict each other on every call.
    Remembered& first = remembered_[key & (remembered_.size() - 1)];
    Remembered& second = remembered_[key >> 32U & (remembered_.size() - 1)];
    return first.key == key || (second.key != key && first.made_at <= second.made_at) ? first : second;
}

const Estimate& Predictor::predict(const Work& work, const Context& context) {
    const std::uint64_t key = key_of(work, context);
    Remembered& slot = slot_for(key);
    const Source& source = sources_[work.candidate];
    const std::uint64_t revised_at = slot.estimate.settled ? source.settled_revised_at : source.revised_at;
    const bool is_outdated =
        slot.key != key || slot.made_at < (slot.rests_on_rivals ? revision_ : revised_at);
    if (is_outdated) {
        const Place wanted = {layout.point_of(context.values), layout.category_of(context.values)};
        const Answer answer = nearest_answer(work, wanted);
        const bool borrows = answer.place != wanted;
        slot = {key, revision_, borrows, borrows ? borrowed(work, wanted, answer) : answer.estimate};
        slot.estimate.has_lagged = has_lagged(work, answer);
    }
    if (source.roofline && work.activity == Activity::run && (is_outdated || slot.estimate.vague())) {
        add_guess(slot.estimate, *source.roofline, source.make, context.demand, work.threads);
    }
    return slot.estimate;
}

template <class Teach>
Lesson Predictor::teach(const Work& work, const Context& context, bool is_news, const Teach& with_model) {
    ModelSet& models = *sources_[work.candidate].models;
    const ModelKey key = {sources_[work.candidate].device, name_of(work.activity), work.threads,
                          layout.category_of(context.values)};
    if (models.size() >= most_models && !models.contains(key)) {
        return Lesson::none;
    }
    Model& model = models[key];
    const std::uint64_t before = model.revision();
    const std::uint64_t settled_before = model.settled_revision();
    const Point at = layout.point_of(context.values);
    const Lesson lesson = with_model(model, at);
    model.note_demand(at, context.demand);
    const bool unsettles = model.settled_revision() != settled_before;
    if (model.revision() == before && !unsettles) {
        return lesson;
    }
    // A sample that was foreseen changes little but its own context's doubt, so the other answers may wait.
    slot_for(key_of(work, context)) = {};
    if (is_news || unsettles || ++foreseen_ % foreseen_between_revisions == 0) {
        ++revision_;
        for (Source& source : sources_) {
            if (source.models == &models) {
                source.revised_at = revision_;
                source.settled_revised_at = unsettles ? revision_ : source.settled_revised_at;
            }
        }
    }
    return lesson;
}

void Predictor::add(const Work& work, const Context& context, Seconds seconds, Warmth warmth) {
    teach(work, context, true, [&](Model& model, const Point& at) {
        model.add(at, seconds, warmth);
        return Lesson::none;
    });
}

Lesson Predictor::observe(const Work& work, const Context& context, Seconds seconds, Warmth warmth) {
    const Estimate& expected = predict(work, context);
    const bool is_news =
        expected.vague() || expected.hope > 0 || std::abs(seconds - expected.seconds) > 0.2 * seconds;
    return teach(work, context, is_news, [&](Model& model, const Point& at) {
        // A device's libraries load code at their first use of a new size.
        const bool may_have_loaded = !sources_[work.candidate].is_host() && model.is_unconfirmed(at, seconds);
        const Warmth presumed = may_have_loaded ? Warmth::cold : warmth;
        // Under a new hint, a new time is no change.
        if (model.with_familiar_hints(at).octaves != at.octaves) {
            model.add(at, seconds, presumed);
            return Lesson::none;
        }
        return model.observe(at, seconds, presumed);
    });
}

}  // namespace tutti::runtime
