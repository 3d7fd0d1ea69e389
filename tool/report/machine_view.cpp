#include "models/layout.hpp"
#include "report/machine.hpp"
#include "report/views.hpp"

namespace tutti::tool::report {
namespace {

std::string rate_text(double rate) {
    return rate >= 100 ? count_text(rate) : fmt::format("{:.3g}", rate);
}

Html roofline_view(const RoofChart& chart, const std::string& name) {
    Range intensities;
    Range rates;
    for (const RoofChart::Roof& roof : chart.roofs) {
        intensities.include(roof.gflop_s / roof.gb_s / 30);
        intensities.include(roof.gflop_s / roof.gb_s * 20);
        rates.include(2 * roof.gflop_s);
        rates.include(roof.gflop_s / 30);
    }
    for (const RoofChart::Reached& one : chart.reached) {
        intensities.include(one.flops_per_byte);
        rates.include(one.gflop_s / 1.5);
        rates.include(one.gflop_s);
    }
    intensities = intensities.padded();
    Plot plot({"arithmetic intensity (FLOP per byte)", intensities}, {"GFLOP/s", rates.padded()});
    Html roofs;
    for (const RoofChart::Roof& roof : chart.roofs) {
        const std::string text = fmt::format("{}: {} GFLOP/s and {} GB/s", roof.name, rate_text(roof.gflop_s),
                                             rate_text(roof.gb_s));
        plot.line({{{intensities.low, intensities.low * roof.gb_s},
                    {roof.gflop_s / roof.gb_s, roof.gflop_s},
                    {intensities.high, roof.gflop_s}}},
                  &roof == chart.roofs.data() ? "roof" : "roof lower", text);
        plot.label({intensities.high, roof.gflop_s}, roof.name, Plot::Anchor::end);
        roofs += html("<li>{}", text);
    }
    Words components;
    Html keys;
    for (const RoofChart::Reached& one : chart.reached) {
        if (!contains(components, one.interface)) {
            keys += key_of(colour_class(components.size()), one.interface);
            components.push_back(one.interface);
        }
        plot.keep_clear({one.flops_per_byte, one.gflop_s});
        plot.dot({one.flops_per_byte, one.gflop_s}, 4, "point " + colour_class(components.size() - 1),
                 fmt::format("{} of {}: {} GFLOP/s at {}{}, {} of its roof", one.variant, one.interface,
                             rate_text(one.gflop_s), one.place,
                             one.threads > 1 ? fmt::format(", {} threads", one.threads) : "",
                             share_text(one.share)));
    }
    for (const RoofChart::Reached& one : chart.reached) {
        plot.label({one.flops_per_byte, one.gflop_s}, one.variant, Plot::Anchor::start);
    }
    return figure("roofline", "Roofline of " + name, plot.svg("The roofline"),
                  html(R"(<p class="legend">{}</p><ul>{}</ul><p>{}</p>)", keys, roofs,
                       chart.reached.empty()
                           ? "A variant that was timed here gets a dot if its interface declares its flops."
                           : "A dot is a variant at its largest measured point. Caches and matrix units can "
                             "lift it above the roof."));
}

Html latency_view(const runtime::Cpu& cpu) {
    const std::vector<Latency> latencies = latencies_of(cpu);
    if (latencies.empty()) {
        return html(
            R"(<p class="missing">There is no latency curve. <code>tutti probe --only cpu,latency</code> measures it.</p>)");
    }
    Range sizes;
    Range times;
    std::vector<Plot::At> line;
    for (const Latency& one : latencies) {
        sizes.include(one.bytes);
        times.include(one.seconds);
        line.push_back({one.bytes, one.seconds});
    }
    Plot plot({"working set", sizes.padded(), Unit::bytes},
              {"time of a load", times.padded().padded(), Unit::seconds});
    for (const runtime::Numbers& cache : cpu.caches) {
        if (cache("bytes") >= sizes.low && cache("bytes") <= sizes.high) {
            plot.rule(cache("bytes"), "rule");
            plot.label({cache("bytes"), runtime::endless},
                       fmt::format("L{} {}", cache("level"), bytes_text(cache("bytes"))), Plot::Anchor::end);
        }
    }
    plot.line(line, "curve c0");
    for (const Plot::At& at : line) {
        plot.dot(at, 2.4, "point c0", fmt::format("{}: {}", bytes_text(at.x), time_text(at.y)));
    }
    return figure("latency", "Latency of memory", plot.svg("The latency of a load by working set"),
                  html("<p>One core chases pointers at random. The rules are the caches' stated sizes; a "
                       "virtual machine may get less.</p>"));
}

Html copies_view(Table& copies) {
    const Curves curves = curves_of(copies);
    if (curves.factors.empty()) {
        return {};
    }
    std::vector<Series> series;
    Html keys;
    for (std::size_t column = 0; column < copies.columns().size(); ++column) {
        series.push_back({colour_class(column), copies.name_of(column)});
        keys += key_of(series.back().classes, series.back().name);
    }
    return figure(
        "copies", "Copies to and from devices",
        plot_of(curves, series, Unit::bytes).svg("The time of a copy by its size"),
        html(
            R"(<p class="legend">{}</p><p>A call on a device adds these to its run time, for each operand that is not there yet.</p>)",
            keys));
}

}  // namespace

Html machine_view(Learnt& learnt) {
    Html view;
    Html figures;
    if (learnt.platform) {
        const runtime::Cpu& cpu = learnt.platform->cpu;
        Words units = {joined({cpu.name, count_text(cpu.numbers("cores"), "core")}, ", ")};
        std::ranges::transform(learnt.platform->devices, std::back_inserter(units), &runtime::Device::title);
        view += html("<p>{}</p>", joined(units, " · "));
        const std::vector<RoofChart> charts = roof_charts_of(learnt, *learnt.platform);
        for (const RoofChart& chart : charts) {
            figures += roofline_view(chart, chart.device == "host" ? "the host" : chart.device);
        }
        if (charts.empty()) {
            figures +=
                html(R"(<p class="missing">There is no roofline. <code>tutti probe</code> measures it.</p>)");
        }
        figures += latency_view(cpu);
    } else {
        view += html(
            R"(<p class="missing">The machine has not been measured. Run <code>tutti probe</code> on it, for its )"
            "roofline and its latency curve.</p>");
    }
    if (learnt.copies) {
        figures += copies_view(*learnt.copies);
    }
    return view += html(R"(<div class="figures">{}</div>)", figures);
}

}  // namespace tutti::tool::report
