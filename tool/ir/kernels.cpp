#include "ir/kernels.hpp"

namespace tutti::tool {
namespace {

// The index after the bracket that closes tokens[open].
std::size_t after_brackets(const std::vector<Token>& tokens, std::size_t open) {
    int depth = 0;
    do {
        depth += static_cast<int>(contains({"(", "["}, text_at(tokens, open))) -
                 static_cast<int>(contains({")", "]"}, text_at(tokens, open)));
    } while (++open < tokens.size() && depth > 0);
    return open;
}

std::string_view without_underscores(std::string_view word) {
    return word.starts_with("__") ? word.substr(2) : word;
}

class KernelReader {
public:
    explicit KernelReader(std::shared_ptr<const SourceText> source)
        : source_(std::move(source)), tokens_(tokens_of(source_->text)) {}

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
        for (next_ += 2; next_ < end; ++next_) {
            if (KernelParameter parameter = parameter_before(end); !parameter.type.empty()) {
                kernel.parameters.push_back(std::move(parameter));
            }
        }
        return kernel;
    }

    KernelParameter parameter_before(std::size_t end) {
        KernelParameter parameter;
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
            } else if (!contains({"global", "private", "restrict", "restrict__", "volatile"}, word)) {
                parameter.type = joined({parameter.type, parameter.name.text}, " ");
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
