#include "report/page.hpp"

#include "models/layout.hpp"
#include "report/advice.hpp"
#include "report/views.hpp"

namespace tutti::tool::report {
namespace {

Html warnings_on(const Learnt& learnt, const std::optional<Trace>& trace) {
    Words warnings = learnt.troubles;
    if (trace && !trace->has_end) {
        warnings.emplace_back(
            "The trace breaks off: the program was killed or is still running, or the file was cut short. "
            "The figures count only what it holds.");
    }
    if (trace && trace->dropped_events > 0) {
        warnings.push_back(fmt::format(
            "The trace reached its size limit, and lacks {}. The figures count only what it holds.",
            count_text(trace->dropped_events, "later event")));
    }
    Html view;
    for (const std::string& warning : warnings) {
        view += html(R"(<p class="warning">{}</p>)", warning);
    }
    return view;
}

Html summary_of(const Trace& trace, const Totals& totals) {
    const auto item = [](const char* name, const std::string& value) {
        return html("<div><dt>{}<dd>{}</div>", name, value);
    };
    return html(
        R"(<dl class="summary">{}{}{}{}{}</dl>)", item("First to last event", time_text(trace.span())),
        item("Calls", count_text(totals.calls.count)),
        item("Running, on all lanes", time_text(totals.calls.seconds)),
        item("Copying", time_text(totals.copies.seconds)), item("Copied", bytes_text(totals.copies.bytes)));
}

Html advice_view(const std::vector<Advice>& all, bool has_trace) {
    Html items;
    for (const Advice& one : all) {
        items += html(
            R"(<li data-topic="{}"{}><h3><code>{}</code> {}</h3><p>{}</p><p class="remedy">{}{}</p>)",
            one.topic, one.is_fault ? html(R"( class="fault")") : Html(), one.subject, one.finding,
            one.evidence, one.remedy, one.command.empty() ? Html() : html(" <kbd>{}</kbd>", one.command));
    }
    return all.empty() ? html(R"(<p class="remark">Nothing stands out in {}.</p>)",
                              has_trace ? "this run" : "the models")
                       : html(R"(<ul class="advice">{}</ul>)", items);
}

Html components_view(Learnt& learnt, Totals totals, const std::optional<Trace>& trace) {
    for (const auto& entry : learnt.components) {
        totals.components.try_emplace(entry.first);
    }
    const Words names = components_by_time(totals);
    Html index;
    Html articles;
    for (std::size_t number = 0; number < names.size(); ++number) {
        const std::string& name = names[number];
        const Usage& usage = totals.components[name];
        const std::string calls = usage.calls.count == 0
                                      ? ""
                                      : fmt::format("{} in {}", count_text(usage.calls.count, "call"),
                                                    time_text(usage.calls.seconds));
        index += html(R"(<a href="#component-{}"><code>{}</code></a>)", number + 1, name);
        articles +=
            html("<article id=\"component-{}\"><h3><code>{}</code> <small>{}</small></h3>{}</article>\n",
                 number + 1, name, calls, component_view(learnt.components[name], usage, trace));
    }
    return html("{}{}", names.size() > 1 ? html(R"(<nav class="index">{}</nav>)", index) : Html(), articles);
}

Html missing_models(const Learnt& learnt) {
    return html(
        R"(<p class="missing">There are no models of the machine {} in {}. <code>tutti train</code> makes some.{}</p>)",
        learnt.machine, learnt.store,
        learnt.other_machines.empty()
            ? Html()
            : html(" <code>--machine</code> shows those of {}.", joined(learnt.other_machines, ", ")));
}

Html section(const char* id, const char* title, const Html& content) {
    return html("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", id, title, content);
}

Html body_of(Learnt& learnt, const std::optional<Trace>& trace, const std::string& title) {
    const Totals totals = trace ? totals_of(*trace) : Totals();
    Html components = learnt.components.empty() ? missing_models(learnt) : Html();
    const std::size_t others = std::erase_if(learnt.components, [&](const auto& entry) {
        return trace && !totals.components.contains(entry.first);
    });
    const Html advice = advice_view(advice_on(learnt, totals, trace ? trace->span() : 0), trace.has_value());

    const Html timeline =
        trace
            ? timeline_view(*trace, totals, learnt)
            : html(
                  R"(<p class="missing">For a run's timeline, its choices, predicted against actual time and more advice, )"
                  "record a trace: <kbd>TUTTI_TRACE=run.json PROGRAM &amp;&amp; tutti report "
                  "run.json</kbd></p>");
    components += components_view(learnt, totals, trace);
    if (others > 0) {
        components += html(
            R"(<p class="remark">The store also has {} that this run did not call. Without a trace, the report shows all.</p>)",
            counted(others, "component"));
    }
    return html(
        R"(<header><h1>{}</h1><p>Tutti report · machine <code>{}</code></p><nav><a href="#advice">Advice</a>)"
        R"(<a href="#timeline">Timeline</a><a href="#components">Components</a><a href="#machine">Machine</a></nav></header>)"
        "\n<main>{}{}{}{}{}{}</main>\n",
        title, learnt.machine, warnings_on(learnt, trace), trace ? summary_of(*trace, totals) : Html(),
        section("advice", "Advice", advice), section("timeline", "Timeline", timeline),
        section("components", "Components", components), section("machine", "Machine", machine_view(learnt)));
}

}  // namespace

std::string page_of(Learnt& learnt, const std::optional<Trace>& trace) {
    const std::string title = !trace                   ? "What Tutti has learnt"
                              : trace->program.empty() ? "A run"
                                                       : trace->program;
    const Html body = body_of(learnt, trace, title);
    // The policy lets the page fetch nothing, and run only what bears this word, which no name in it can
    // foresee.
    const std::string nonce = hash_of({body.markup});
    return html(R"({0}<html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-{1}'; script-src 'nonce-{1}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{2} · Tutti report</title>
<style nonce="{1}">
{3}</style>
{4}<script nonce="{1}">
{5}</script>
</html>
)",
                Html{std::string(opening)}, nonce, title, Html{style_sheet}, body, Html{timeline_script})
        .markup;
}

}  // namespace tutti::tool::report
