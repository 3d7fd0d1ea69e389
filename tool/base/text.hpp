// Small operations on strings that every stage needs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tutti::tool {

using Words = std::vector<std::string>;

std::string trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// Empty words are passed over.
std::string joined(const Words& words, std::string_view separator);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
std::vector<std::string_view> lines_of(std::string_view text);

bool contains(const Words& words, std::string_view word);
void add_once(Words& words, const std::string& word);
void append(Words& words, const Words& more);

/// Splits as a shell would, at blanks outside quotes, but expands nothing.
Words shell_words(std::string_view text);

/// The opposite, for one word.
std::string shell_quoted(std::string_view word);

/// The candidate that `word` is a likely misspelling of, or an empty string.
std::string near_miss(std::string_view word, const Words& candidates);

/// "; did you mean 'x'?" for a near miss, or else "; " and the given remedy.
std::string suggestion(std::string_view word, const Words& candidates, std::string_view otherwise);

/// Sixteen hexadecimal digits, which also depend on where one part ends and the next begins.
std::string hash_of(const Words& parts);

}  // namespace tutti::tool
