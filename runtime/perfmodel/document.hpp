// A file of models as text: format 1.
#pragma once

#include <string>
#include <vector>

#include "perfmodel/model_set.hpp"
#include "support/format_errors.hpp"

namespace tutti::runtime {

/// Whose models a file holds, and what they are functions of. A machine's own files name no variant.
struct Subject {
    std::string interface = {};  ///< with a template's arguments
    std::string variant = {};
    std::string fingerprint = {};
    std::vector<std::string> sizes = {};
    std::vector<std::string> hints = {};

    bool operator==(const Subject&) const = default;
};

struct Document {
    Subject subject;
    ModelSet models;
    /// How the variant failed in training, if it did. It is then chosen only where no other can run.
    std::string fault;
};

/// Throws NewerFormat or Damaged, whose messages follow the file's name.
Document parse_document(const std::string& text);
std::string render(const Document& document);

}  // namespace tutti::runtime
