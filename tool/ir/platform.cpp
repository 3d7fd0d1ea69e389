#include "ir/platform.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/text.hpp"
#include "ir/syntax.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {
namespace {

using Members = std::map<std::string, std::string>;

// For each kind of part, XPDL's members and ours. Ours are accepted after XPDL's structs too.
const std::map<std::string, Members>& members_by_part() {
    static const std::map<std::string, Members> parts = {{"cpu",
                                                          {{"num_of_cores", "cores"},
                                                           {"num_of_hardware_threads", "threads"},
                                                           {"core_frequency", "frequency_mhz"},
                                                           {"l1_cache_size", "l1_bytes"},
                                                           {"l2_cache_size", "l2_bytes"},
                                                           {"l3_cache_size", "l3_bytes"}}},
                                                         {"memory", {{"size", "bytes"}}},
                                                         {"gpu",
                                                          {{"num_of_cores", "cores"},
                                                           {"num_of_multiprocessors", "multiprocessors"},
                                                           {"compute_capability", "compute_capability"},
                                                           {"core_frequency", "frequency_mhz"},
                                                           {"global_memory_size", "memory_bytes"},
                                                           {"memory_size", "memory_bytes"},
                                                           {"shared_memory_size", "shared_memory_bytes"},
                                                           {"constant_memory_size", "constant_memory_bytes"},
                                                           {"l2_cache_size", "l2_bytes"},
                                                           {"max_threads_per_block", "max_threads_per_block"},
                                                           {"max_dim_thread_block_x", "max_block_x"},
                                                           {"max_dim_thread_block_y", "max_block_y"},
                                                           {"max_dim_thread_block_z", "max_block_z"},
                                                           {"max_dim_grid_size_x", "max_grid_x"},
                                                           {"max_dim_grid_size_y", "max_grid_y"},
                                                           {"max_dim_grid_size_z", "max_grid_z"}}}};
    return parts;
}

bool is_digit(char letter) {
    return std::isdigit(static_cast<unsigned char>(letter)) != 0;
}

bool is_number(std::string_view text) {
    return !text.empty() && text.size() < 6 && std::all_of(text.begin(), text.end(), is_digit);
}

// Every name, with the part's number and the feature taken from `like`.
Words names_like(const std::string& like) {
    const Words words = shell_words(replaced(like, ".", " "));
    const bool has_number = words.size() > 1 && is_number(words[1]) && std::stoi(words[1]) > 0;
    Words names = {"cpu.count",    "cpu.cores", "cpu.threads", "memory.count",
                   "memory.bytes", "gpu.count", "opencl.count"};
    if (words.size() == 3) {
        names.push_back("cpu.has." + words[2]);
    }
    for (const auto& [part, members] : members_by_part()) {
        for (const auto& [old_name, member] : members) {
            names.push_back(fmt::format("{}.{}.{}", part, has_number ? words[1] : "1", member));
        }
    }
    return names;
}

class Translator {
public:
    Translator(std::string_view text, const runtime::Description* platform)
        : platform_(platform), text_(text), tokens_(tokens_of(text)) {}

    std::string translate() {
        std::string result;
        const char* copied = text_.data();
        while (next_ < tokens_.size()) {
            const std::string_view first = peek();
            const std::string_view before = text_at(tokens_, next_ - 1);
            const std::string_view after = text_at(tokens_, next_ + 1);
            const bool is_ours = first == "platform" && after == "." && before != "." && before != "->";
            if (!is_ours && (first != "xpdl" || after != "::")) {
                ++next_;
                continue;
            }
            next_ += 2;
            result.append(copied, before == "::" ? before.data() : first.data());
            result += is_ours ? platform_term() : xpdl_term();
            copied = tokens_[next_ - 1].text.end();
        }
        return result.append(copied, text_.end());
    }

private:
    std::string measure(const std::string& name) const {
        const bool is_real = name.ends_with("compute_capability");
        if (platform_ != nullptr) {
            const double value = platform_->fact(name);
            return is_real ? fmt::format("{:#}", value)
                           : fmt::format("{}LL", static_cast<std::int64_t>(value));
        }
        // As integers, counts can be operands of % and of shifts.
        return fmt::format("{}tutti_platform(\"{}\")", is_real ? "" : "(int64_t)", name);
    }

    std::string library_test(const std::string& name, const std::string& version) const {
        const auto is_plain = [](unsigned char letter) {
            return std::isalnum(letter) != 0 ||
                   std::string_view("_+-.").find(static_cast<char>(letter)) != std::string_view::npos;
        };
        if (name.empty() || !std::all_of(name.begin(), name.end(), is_plain) ||
            version.find_first_not_of("0123456789.") != std::string::npos) {
            throw SyntaxError("that is no library and version; write platform.has_library(cublas, 12.0)");
        }
        if (platform_ != nullptr) {
            return platform_->has_library(name, version) ? "1" : "0";
        }
        return fmt::format(R"(tutti_has_library("{}", "{}"))", name, version);
    }

    // A tag is a library's name and version, as in xpdl_cublas_5_0.
    std::string test_of_tag(const std::string& tag) const {
        std::string name = tag.substr(tag.rfind(':') + 1);
        name = name.starts_with("xpdl_") ? name.substr(std::string_view("xpdl_").size()) : name;
        std::size_t end = name.size();
        for (std::size_t at = name.rfind('_'); at < end && is_number(name.substr(at + 1, end - at - 1));
             at = name.rfind('_', at - 1)) {
            end = at;
        }
        const std::string version = replaced(name.substr(std::min(end + 1, name.size())), "_", ".");
        name.resize(end);
        return contains({"linux", "unix"}, lower_case(name)) ? "1" : library_test(lower_case(name), version);
    }

    std::string_view peek() const { return text_at(tokens_, next_); }

    bool accept(std::string_view text) {
        const bool is_next = peek() == text;
        next_ += is_next ? 1 : 0;
        return is_next;
    }

    // The items of a list in brackets, each without blanks.
    Words list() {
        const std::string_view close = accept("(") ? ")" : accept("{") ? "}" : accept("<") ? ">" : "";
        Words items(1);
        for (; close.empty() || !accept(close); ++next_) {
            if (close.empty() || next_ == tokens_.size()) {
                throw SyntaxError(fmt::format("'{}' lacks a bracket; add it", text_));
            }
            if (peek() == ",") {
                items.emplace_back();
            } else {
                items.back() += replaced(replaced(peek(), "\"", ""), "'", "");
            }
        }
        return items;
    }

    std::string platform_term() {
        // To C's rules, ".1.cores" is one number.
        std::string name;
        while (next_ < tokens_.size() && (name.empty() || name.ends_with('.') || peek().starts_with('.'))) {
            name += tokens_[next_++].text;
        }
        if (name == "has_library") {
            const Words items = list();
            return library_test(items.size() > 2 ? "" : items[0], items.size() > 1 ? items[1] : "");
        }
        if (!is_platform_name(name)) {
            Words names = names_like(name);
            names.emplace_back("has_library");
            throw SyntaxError(fmt::format("the platform has no '{}'{}", name,
                                          suggestion(name, names, "use a name from tutti/platform.h")));
        }
        return measure(name);
    }

    [[noreturn]] static void refuse(const std::string& name, const Words& candidates) {
        throw SyntaxError(fmt::format("XPDL's description has no '{}'{}", name,
                                      suggestion(name, candidates, "use a name such as platform.gpu.count")));
    }

    std::string word() { return next_ < tokens_.size() ? std::string(tokens_[next_++].text) : ""; }

    std::string member() {
        accept("::");
        if (accept("type")) {
            accept("::");
        }
        return word();
    }

    std::string xpdl_term() {
        // Each GPU has one link to the host.
        static const Members counts = {{"num_of_cpus", "cpu.count"},
                                       {"num_of_gpus", "gpu.count"},
                                       {"num_of_memorys", "memory.count"},
                                       {"num_of_interconnections", "gpu.count"}};
        const std::string name = accept("system") ? member() : word();
        if (const auto count = counts.find(name); count != counts.end()) {
            return measure(count->second);
        }
        if (name == "is_installed" || name == "get_lib") {
            const std::string tag = list().back();
            if (const std::string last = member(); last != "value") {
                refuse(last, {"value"});
            }
            return test_of_tag(tag);
        }
        if (name == "get") {
            return item_of(list());
        }
        const std::size_t underscore = name.rfind('_');
        if (underscore == std::string::npos || !is_number(name.substr(underscore + 1)) ||
            !members_by_part().contains(name.substr(0, underscore))) {
            refuse(name, {"system", "num_of_cpus", "num_of_gpus", "num_of_memorys", "num_of_interconnections",
                          "is_installed", "get_lib", "get", "cpu_1", "gpu_1", "memory_1"});
        }
        return member_of(name.substr(0, underscore), std::stoi(name.substr(underscore + 1)));
    }

    // Lists count from zero, where structs count from one.
    std::string item_of(const Words& items) {
        static const Members parts = {{"cpus", "cpu"}, {"gpus", "gpu"}, {"memories", "memory"}};
        const std::string name = items[0].substr(items[0].rfind(':') + 1);
        if (!parts.contains(name)) {
            refuse(name, {"cpus", "gpus", "memories"});
        }
        if (items.size() != 2 || !is_number(items[1])) {
            throw SyntaxError("xpdl::get takes a list and a number; write xpdl::get{xpdl::system::gpus,0}");
        }
        return member_of(parts.at(name), std::stoi(items[1]) + 1);
    }

    std::string member_of(const std::string& part, int number) {
        const std::string name = member();
        const auto essence = [](const std::string& text) {
            return replaced(replaced(replaced(lower_case(text), "cache", ""), "size", ""), "_", "");
        };
        Words candidates;
        for (const auto& [old_name, ours] : members_by_part().at(part)) {
            if (!name.empty() && (essence(name) == essence(old_name) || name == ours)) {
                return measure(fmt::format("{}.{}.{}", part, number, ours));
            }
            candidates.push_back(old_name);
        }
        refuse(name, candidates);
    }

    const runtime::Description* platform_;
    std::string_view text_;
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
};

}  // namespace

bool is_platform_name(const std::string& name) {
    return contains(names_like(name), name) &&
           (!name.starts_with("cpu.has.") || is_identifier("_" + name.substr(name.rfind('.') + 1)));
}

std::string nearest_platform_name(const std::string& name) {
    return near_miss(name, names_like(name));
}

std::string with_platform_terms(std::string_view expression, const runtime::Description* platform) {
    return Translator(expression, platform).translate();
}

}  // namespace tutti::tool
