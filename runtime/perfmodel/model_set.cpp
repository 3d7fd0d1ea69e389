#include "perfmodel/model_set.hpp"

namespace tutti::runtime {

Estimate predict_for_threads(ModelSet& models, const ModelKey& key, const Point& at) {
    Estimate best;
    for (auto& [other, model] : models) {
        if (other.activity != key.activity || other.device != key.device) {
            continue;
        }
        Estimate estimate = model.predict(at);
        if (other.threads != key.threads) {
            // Half way between no speed-up and a perfect one, with a doubt that reaches both.
            const double scale = std::sqrt(static_cast<double>(other.threads) / key.threads);
            estimate.seconds *= scale;
            estimate.doubt *= std::max(scale, 1 / scale);
            estimate.settled = false;
        }
        const auto rank = [](const Estimate& one) { return std::tuple(!one.known(), one.cold, one.doubt); };
        if (rank(estimate) < rank(best)) {
            best = estimate;
        }
    }
    return best;
}

}  // namespace tutti::runtime
