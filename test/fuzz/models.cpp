// The files of a store: a variant's models (which are also what is built into a program), an export, the
// regions' file and the platform description. Each is refused, or is usable and is saved and read alike.

#include <algorithm>
#include <cmath>
#include <fstream>

#include "../runtime/scratch_folder.hpp"
#include "models/bundle.hpp"
#include "perfmodel/built_in.hpp"
#include "perfmodel/stays_file.hpp"
#include "probe/description_file.hpp"
#include "target.hpp"

namespace tutti::fuzz {
namespace {

using namespace runtime;

template <class Parse>
auto unless_refused(const Parse& parse) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const Damaged&) {
        return std::nullopt;
    } catch (const NewerFormat&) {
        return std::nullopt;
    }
}

void check_prediction(Model& model, const Point& at) {
    const Estimate estimate = model.predict(model.with_familiar_hints(at));
    require(std::isfinite(estimate.at_worst()) && estimate.seconds > 0 && estimate.doubt >= 1 &&
                std::isfinite(estimate.at_best()),
            "a prediction is finite and above zero",
            std::to_string(estimate.seconds) + " s, doubt " + std::to_string(estimate.doubt));
}

/// At a sample, beside it, and at the smallest and largest contexts that a program can have.
void check_predictions(Model model) {
    if (model.cells().empty()) {
        return;
    }
    const Point sampled = model.cells().back().at;
    Point beside = sampled;
    beside.octaves[0] += sampled.sizes > 0 ? 0.7 : 0;
    for (const double size : {1.0, 1e12}) {
        const std::vector<double> values(sampled.axes, size);
        const Point far =
            Point::of(std::span(values).first(sampled.sizes), std::span(values).subspan(sampled.sizes));
        for (const Point& at : {sampled, beside, far}) {
            check_prediction(model, at);
        }
        model.observe(size == 1 ? beside : far, 1e-3);
    }
}

/// Saving rounds, and may so bring two cells together. After that nothing changes.
void check_saving(const Document& document) {
    const auto again = unless_refused([&] { return parse_document(render(document)); });
    require(again.has_value(), "what is saved can be read", again ? "" : render(document));
    if (again) {
        require(again->subject == document.subject && again->fault == document.fault, "names are kept");
        const std::string saved = render(*again);
        require_same(saved, render(parse_document(saved)), "models are saved and read alike");
    }
}

/// As a program does, which has this built in, runs once more, and saves into a store that has it too.
void check_merging(const Document& document) {
    Document own = {document.subject, {}, {}};
    fill_gaps(own, document, {"host", "cuda: another"});
    Document stored = document;
    for (auto& [key, model] : own.models) {
        if (!model.cells().empty()) {
            Point at = model.cells()[0].at;
            check_prediction(model, at);
            at.octaves[0] -= at.sizes > 0 ? 0.1 : 0;
            model.observe(at, 2 * model.cells()[0].typical);
            stored.models[key].absorb_unsaved(model);
        }
    }
    check_saving(stored);
}

bool examine_document(const std::string& text) {
    const auto document = unless_refused([&] { return parse_document(text); });
    if (document) {
        for (const auto& [key, model] : document->models) {
            check_predictions(model);
        }
        check_saving(*document);
        check_merging(*document);
    }
    return document.has_value();
}

bool examine_export(const std::string& text) {
    static const ScratchFolder scratch;
    const tool::Path file = scratch.path / "export.json";
    std::filesystem::remove(file);
    std::ofstream(file, std::ios::binary) << text;
    tool::Collection collection;
    try {
        collection = tool::read_export(file);
    } catch (const std::runtime_error& fault) {
        require(std::string_view(fault.what()).starts_with("cannot take models"), "a refusal names the file");
        return false;
    }
    std::filesystem::remove(file);
    tool::write_export(file, collection);
    const tool::Collection again = tool::read_export(file);
    require(again.size() == collection.size(), "an export is written and read alike");
    for (std::size_t index = 0; index < again.size(); ++index) {
        const tool::Stored& one = collection[index];
        require(again[index].machine == one.machine && again[index].changed_ns == one.changed_ns &&
                    again[index].subject() == one.subject(),
                "an export's entries keep their names and times");
        const tool::Path place = one.machine / tool::place_of(one.subject());
        require(place.is_relative() && place == place.lexically_normal() && *place.begin() != "..",
                "an import stays within the store", place.string());
    }
    return true;
}

bool examine_description(const std::string& text) {
    const auto description = unless_refused([&] { return parse_description(text); });
    if (!description) {
        return false;
    }
    for (const char* name : {"cpu.cores", "cpu.1.l2_bytes", "cpu.has.avx2", "memory.bytes", "memory.2.bytes",
                             "gpu.count", "gpu.1.memory_bytes", "opencl.count"}) {
        require(description->fact(name) >= 0 && description->fact(name) < 0x1p63, "a fact fits an integer",
                name);
    }
    for (const auto& [name, version] : description->libraries) {
        require(!is_earlier_version(version, version), "a version is not before itself", version);
    }
    const std::string saved = render(*description);
    const auto again = unless_refused([&] { return parse_description(saved); });
    require_same(saved, again ? render(*again) : "", "a description is saved and read alike");
    return true;
}

bool examine_stays(const std::string& text) {
    const StayRecords records = parse_stays(text);
    for (const auto& [name, sizes] : records) {
        require(!sizes.empty() && sizes.begin()->first >= 0 && sizes.rbegin()->first <= 64,
                "an array has sizes that an array can have");
    }
    const std::string saved = render(records);
    require_same(saved, render(parse_stays(saved)), "the regions' file is saved and read alike");
    return !records.empty();
}

}  // namespace

bool examine(const std::string& text) {
    const auto has = [&](std::string_view mark) { return text.find(mark) != std::string::npos; };
    return has("tutti models")     ? examine_export(text)
           : has("tutti platform") ? examine_description(text)
           : has("\"array\"")      ? examine_stays(text)
                                   : examine_document(text);
}

}  // namespace tutti::fuzz
