// XML to ir to XML: a random descriptor, saved in any manner, comes back saying the same.

#include "xml/writer.hpp"

#include <algorithm>

#include "../runtime/scratch_folder.hpp"
#include "property.hpp"
#include "xml/element.hpp"
#include "xml/loader.hpp"

namespace tutti::tool {
namespace {

using Choices = std::vector<std::pair<std::string, Words>>;

// Each attribute takes one of its values, or is left out if that is empty.
Element any_element(const std::string& name, const Choices& choices, std::vector<Element> children = {}) {
    Element element{name, {}, {}, {}, std::move(children)};
    for (const auto& [attribute, values] : choices) {
        if (const std::string value = any_of(values); !value.empty()) {
            element.attributes.push_back({attribute, {value, {}}});
        }
    }
    return element;
}

template <class Make>
void add_list(Element& owner, const std::string& name, int most, Make make) {
    std::vector<Element> items;
    for (int count = any_number(0, most); count > 0; --count) {
        items.push_back(make(std::to_string(count)));
    }
    if (!items.empty()) {
        owner.children.push_back(any_element(name, {}, items));
    }
}

Element any_parameter(const std::string& number) {
    const Words access = {"", "read", "write", "readwrite", "overwrite"};
    if (any_number(0, 3) == 0) {
        return any_element("parameter",
                           {{"name", {"c" + number}},
                            {"type", {"peppher::Vector", "const peppher::Matrix", "peppher::VariablePtr"}},
                            {"elemType", {"float", "std::pair<int, int>"}},
                            {"accessMode", access}});
    }
    return any_element("parameter",
                       {{"name", {"p" + number}},
                        {"type", {"index", "const float*", "struct point*", "std::array<int, 2>"}},
                        {"accessMode", access},
                        {"numElements", {"", "n", "1 << k", "m,MAX(n, 1)", "a,b,c & 7"}},
                        {"partition", {"", "b", "?", "m/2,*"}},
                        {"descRowWidth", {"", "ld"}},
                        {"csr_nrows", {"", "n >> 1"}},
                        {"csr_row_offsets", {"", "offsets"}},
                        {"csr_col_indices", {"", "columns"}},
                        {"csr_first", {"", "1", "base"}},
                        {"range", {"", "1,67108864,1", "-8,8,0.25", "0.0,1.0"}}});
}

Element compiled_by(const Choices& compiler) {
    return any_element("compilation", {}, {any_element("compiler", compiler)});
}

Element any_sources(const Words& types, const Words& outputs) {
    const Words flags = {"-O3", "$(CFLAGS) -DNAME='\"a&b\"' -I\xC2\xB5"};
    Element files =
        any_element("sourceFiles", {},
                    {any_element("sourceFile", {{"name", {"a.cpp", "it's $1.c"}}, {"type", types}},
                                 {compiled_by({{"name", {"g++", "ccache gcc"}}, {"flags", flags}})})});
    if (any_number(0, 1) == 1) {
        files.children.push_back(
            any_element("sourceFile", {{"name", {"b.cu"}}}, {compiled_by({{"name", {"nvcc", "NULL"}}})}));
    }
    if (any_number(0, 1) == 1) {
        files.children.push_back(any_element(
            "sourceFile", {},
            {compiled_by(
                {{"type", {"link"}}, {"name", {"", "nvcc"}}, {"flags", {"-lm"}}, {"output", outputs}})}));
    }
    return files;
}

Element any_variant(const std::string& number) {
    Element files = any_sources({"", "template", "include"}, {""});
    if (any_number(0, 2) == 0) {
        for (const char* global : {"starpu_opencl_program", "cl_kernel", "cl_command_queue"}) {
            files.children[0].attributes.push_back({global, {std::string("my_") + global, {}}});
        }
        files.children.insert(files.children.begin() + 1,
                              any_element("sourceFile", {{"name", {"k.cl"}}, {"kernel", {"k"}}}));
    }
    Element variant = any_element("implementation",
                                  {{"name", {"v" + number}},
                                   {"target", {"cpu", "openmp", "cuda", "opencl"}},
                                   {"prepare", {"", "plan", "plan:a,b"}},
                                   {"async", {"", "true"}}},
                                  {files});
    add_list(variant, "requiredInterfaces", 1,
             [](const std::string&) { return any_element("requiredInterface", {{"name", {"f"}}}); });
    add_list(variant, "constraints", 2, [](const std::string&) {
        return any_element("constraint",
                           {{"expr", {"n < 64 && c != '\"'", "xpdl::get{xpdl::system::gpus,0}::x"}}});
    });
    add_list(variant, "tunables", 2, [](const std::string& each) {
        return any_element("tunable", {{"name", {"T" + each}}, {"values", {"64", "1,-2,fast"}}});
    });
    return variant;
}

Element any_component() {
    const Words on_or_off = {"", "true"};
    Element interface = any_element("interface", {{"name", {"f"}},
                                                  {"returns", {"", "double", "struct point"}},
                                                  {"templateTypes", {"", "T", "T,U"}},
                                                  {"instances", {"", "float", "float, int;long, int"}},
                                                  {"inputs", {"", "make_inputs"}},
                                                  {"flops", {"", "2.0 * n"}},
                                                  {"tolerance", {"", "1e-5"}},
                                                  {"disableCPU", on_or_off},
                                                  {"disableCUDA", on_or_off},
                                                  {"disableOpenCL", on_or_off}});
    add_list(interface, "parameters", 4, any_parameter);
    if (any_number(0, 1) == 1) {
        interface.children.push_back(
            any_element("feature", {{"name", {"density"}}, {"expr", {"k / (n + 1.0)"}}}));
        interface.children.push_back(any_sources({""}, {""}));
    }
    for (int count = any_number(1, 3); count > 0; --count) {
        interface.children.push_back(any_variant(std::to_string(count)));
    }
    Element component = any_element("component", {}, {interface});
    if (any_number(0, 1) == 1) {
        const Element required =
            any_element("requiredInterfaces", {}, {any_element("requiredInterface", {{"name", {"f"}}})});
        component.children.insert(component.children.begin(),
                                  any_element("implementation", {{"name", {"main"}}},
                                              {any_sources({""}, {"", "bin/app"}), required}));
    }
    return component;
}

std::string saved_anyhow(Element element, const std::string& prefix) {
    const Words padding = {"", " ", "\r\n  "};
    std::string text = "<" + prefix + element.name;
    if (any_number(0, 1) == 1) {
        std::reverse(element.attributes.begin(), element.attributes.end());
    }
    for (const Attribute& attribute : element.attributes) {
        const std::string value =
            replaced(replaced(replaced(attribute.value.text, "&", "&amp;"), "<", "&#60;"), "'", "&apos;");
        const std::string pad = any_of(padding);
        text.append(" ")
            .append(attribute.name)
            .append("='")
            .append(pad)
            .append(value)
            .append(pad)
            .append("'");
    }
    text += ">";
    for (const Element& child : element.children) {
        text += any_of({"", "\n", "<!-- <a> -->"});
        text += saved_anyhow(child, prefix);
    }
    return text + "</" + prefix + element.name + ">";
}

std::string outline_of(const Element& element) {
    Words attributes;
    for (const Attribute& attribute : element.attributes) {
        attributes.push_back(attribute.name + "=" + attribute.value.text);
    }
    std::sort(attributes.begin(), attributes.end());
    std::string text = element.name + "(" + joined(attributes, " | ") + ") {\n";
    for (const Element& child : element.children) {
        text += outline_of(child);
    }
    return text + "}\n";
}

TEST(Descriptors, ComeBackSayingTheSame) {
    const ScratchFolder scratch;
    const Path folder = settled(scratch.path / "f.xml").parent_path();
    for (const char* source : {"a.cpp", "it's $1.c", "b.cu", "k.cl"}) {
        replace_file(folder / source, "");
    }
    const auto rewritten = [&](const std::string& text) {
        replace_file(folder / "f.xml", text);
        Diagnostics diagnostics;
        const Application application = load({folder / "f.xml"}, false, diagnostics);
        RC_ASSERT(diagnostics.take().empty());
        return descriptor_of(application, folder);
    };
    EXPECT_TRUE(holds(150, [&] {
        const Element component = any_component();
        const std::string written = rewritten(saved_anyhow(component, any_of({"", "peppher:", "p:"})));
        Diagnostics diagnostics;
        RC_ASSERT(outline_of(parse_xml("f.xml", written, diagnostics).value_or(Element())) ==
                  outline_of(component));
        RC_ASSERT(rewritten(written) == written);
    }));
}

}  // namespace
}  // namespace tutti::tool
