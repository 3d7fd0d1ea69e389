// Puts regions into a source's text, in the layout that it has.
#pragma once

#include "rewrite/proposals.hpp"

namespace tutti::tool {

std::string with_regions(const std::string& text, const Proposals& proposals, Language language);

}  // namespace tutti::tool
