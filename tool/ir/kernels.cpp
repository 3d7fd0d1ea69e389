#include "ir/kernels.hpp"

#include <algorithm>

#include "ir/limits.hpp"

namespace tutti::tool {
namespace {

// The index after the bracket that closes tokens[open].
std::size_t after_brackets(const std::vector<Token>& tokens, std::size_t open) {
    int depth = 0;
    do {
        const std::string_view text = text_at(tokens, open);
        depth += depth_change(text) + static_cast<int>(text == "{") - static_cast<int>(text == "}");
    } while (++open < tokens.size() && depth > 0 && depth <= most_open_brackets);
    return open;
}

std::string_view without_underscores(std::string_view word) {
    return word.starts_with("__") ? word.substr(2) : word;
}

bool is_qualifier(const Token& token) {
    return contains(
        {"kernel", "global", "local", "constant", "private", "const", "restrict", "restrict__", "volatile"},
        without_underscores(token.text));
}

// Portable kernels hide their qualifiers, as in "#define IN __global const". Only such macros are expanded,
// and none that is defined in two ways.
std::vector<Token> tokens_with_qualifiers(std::string_view text) {
    constexpr std::size_t longest_macro = 12;
    std::map<std::string_view, std::vector<Token>> macros;
    const auto expand = [&](const Token& token, std::vector<Token>& onto) {
        const auto macro = macros.find(token.text);
        if (macro != macros.end() && !macro->second.empty()) {
            onto.insert(onto.end(), macro->second.begin(), macro->second.end());
        } else {
            onto.push_back(token);
        }
    };
    const std::vector<Token> tokens = tokens_of(text);
    std::vector<Token> expanded;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].text != "#" || text_at(tokens, i + 1) != "define" || i + 3 >= tokens.size()) {
            expand(tokens[i], expanded);
            continue;
        }
        const std::string_view name = tokens[i + 2].text;
        const char* const line_end = std::find(name.end(), text.end(), '\n');
        std::vector<Token> body;
        for (i += 2; i + 1 < tokens.size() && tokens[i + 1].text.data() < line_end;) {
            expand(tokens[++i], body);
        }
        if (body.size() <= longest_macro && *name.end() != '(' && tokens[i].text != "\\" &&
            std::ranges::any_of(body, is_qualifier)) {
            std::vector<Token>& known = macros.try_emplace(name, body).first->second;
            known.resize(std::ranges::equal(known, body, {}, &Token::text, &Token::text) ? known.size() : 0);
        }
    }
    return expanded;
}

class KernelReader {
public:
    explicit KernelReader(std::shared_ptr<const SourceText> source)
        : source_(std::move(source)), tokens_(tokens_with_qualifiers(source_->text)) {}

    std::vector<Kernel> kernels() {
        std::vector<Kernel> found;
        bool is_kernel = false;
        while (next_ < tokens_.size()) {
            const std::string_view text = tokens_[next_].text;
            is_kernel = without_underscores(text) == "kernel" || (is_kernel && text != ";" && text != "{");
            if (skip_attribute()) {
                continue;
            }
            if (is_kernel && body_after(tokens_, next_) > 0) {
                found.push_back(kernel());
            } else {
                ++next_;
            }
        }
        return found;
    }

private:
    Written written(const Token& token) const {
        return {std::string(token.text),
                {source_, static_cast<std::size_t>(token.text.data() - source_->text.data())}};
    }

    bool skip_attribute() {
        const bool is_attribute = tokens_[next_].text == "__attribute__";
        next_ = is_attribute ? after_brackets(tokens_, next_ + 1) : next_;
        return is_attribute;
    }

    Kernel kernel() {
        Kernel kernel{written(tokens_[next_]), {}};
        const std::size_t end = after_brackets(tokens_, next_ + 1) - 1;
        kernel.end = written(tokens_[after_brackets(tokens_, body_after(tokens_, next_)) - 1]).where.offset;
        for (next_ += 2; next_ < end; ++next_) {
            if (KernelParameter parameter = parameter_before(end); !parameter.type.empty()) {
                kernel.parameters.push_back(std::move(parameter));
            }
        }
        return kernel;
    }

    KernelParameter parameter_before(std::size_t end) {
        KernelParameter parameter;
        bool has_whole_type = false;
        while (next_ < end && tokens_[next_].text != ",") {
            if (skip_attribute()) {
                continue;
            }
            const Token& token = tokens_[next_];
            const std::string_view word = without_underscores(token.text);
            next_ = word == "[" ? after_brackets(tokens_, next_) : next_ + 1;
            if (word == "*" || word == "[") {
                parameter.is_pointer = true;
            } else if (word == "const" || word == "constant") {
                parameter.is_const = parameter.is_const || !parameter.is_pointer;
            } else if (word == "local") {
                parameter.is_local = true;
            } else if (!is_qualifier(token)) {
                // Between the '*' and the name there can only be qualifiers, whatever macro stands for them.
                if (!has_whole_type) {
                    parameter.type.append(parameter.type.empty() ? "" : " ").append(parameter.name.text);
                }
                has_whole_type = parameter.is_pointer;
                parameter.name = written(token);
            }
        }
        return parameter;
    }

    std::shared_ptr<const SourceText> source_;
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
};

}  // namespace

std::vector<Kernel> kernels_in(const std::shared_ptr<const SourceText>& source) {
    return KernelReader(source).kernels();
}

}  // namespace tutti::tool
