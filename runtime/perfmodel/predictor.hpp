// The predicted times of one interface's candidates. Where a candidate's own samples do not reach, it
// borrows: from another thread count, or from another value of a hint or a category, scaled as its rivals
// scale.
#pragma once

#include <optional>

#include "perfmodel/context.hpp"
#include "perfmodel/model_set.hpp"
#include "perfmodel/roofline.hpp"

namespace tutti::runtime {

/// The values from `parts` on stand for a share in a split call, by activity_of_part(). Their times are those
/// that the whole call's variant would take, were it slowed as much as that share was.
enum class Activity : int { run, prepare, parts };

enum class PartData { resident, copied, pointers };

/// `is_alone` if the host has no share.
inline Activity activity_of_part(bool is_alone, bool is_ordered, PartData data) {
    return static_cast<Activity>(static_cast<int>(Activity::parts) + 4 * static_cast<int>(data) +
                                 (is_ordered ? 2 : 0) + (is_alone ? 1 : 0));
}

/// One way to spend time on a call.
struct Work {
    std::size_t candidate = 0;
    Activity activity = Activity::run;
    int threads = 1;
};

class Predictor {
public:
    explicit Predictor(const tutti_interface& interface) : layout(interface) {}

    /// Candidates are numbered as they are added. Like devices share their variant's models.
    void add_candidate(ModelSet& models, std::string device, std::optional<Roofline> roofline = {},
                       Make make = {});

    /// Remembers its answers, so that a context like an earlier one costs next to nothing.
    const Estimate& predict(const Work& work, const Context& context);

    void add(const Work& work, const Context& context, Seconds seconds, Warmth warmth);
    /// As add(), for a sample from a running program.
    Lesson observe(const Work& work, const Context& context, Seconds seconds, Warmth warmth);

    const ContextLayout layout;

private:
    struct Source {
        ModelSet* models;
        std::string device;
        std::optional<Roofline> roofline;
        Make make;
        std::uint64_t revised_at = 0;
        std::uint64_t settled_revised_at = 0;

        bool is_host() const { return device == "host"; }
    };
    struct Remembered {
        std::uint64_t key = 0;
        std::uint64_t made_at = 0;
        bool rests_on_rivals = false;
        Estimate estimate;
    };
    struct Place {
        Point at;
        std::string category;

        bool operator==(const Place& other) const {
            return at.octaves == other.at.octaves && category == other.category;
        }
    };
    /// An estimate, and the place that it is truly for.
    struct Answer {
        Estimate estimate;
        Place place;
        const Model* model = nullptr;
        int threads = 0;  ///< that the model is for
    };

    static std::uint64_t key_of(const Work& work, const Context& context);
    Remembered& slot_for(std::uint64_t key);
    Answer nearest_answer(const Work& work, const Place& wanted) const;
    Estimate borrowed(const Work& work, const Place& wanted, const Answer& nearest) const;
    bool has_lagged(const Work& work, const Answer& own) const;
    template <class Teach>
    Lesson teach(const Work& work, const Context& context, bool is_news, const Teach& with_model);

    std::vector<Source> sources_;
    std::vector<Remembered> remembered_;
    std::uint64_t revision_ = 1;
    std::uint64_t foreseen_ = 0;
};

}  // namespace tutti::runtime
