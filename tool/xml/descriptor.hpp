// One file's interfaces and implementations, sorted by role and in the long form.
#pragma once

#include "xml/element.hpp"

namespace tutti::tool {

struct DescribedInterface {
    Element element;
    std::vector<Element> variants;  ///< those in the same file
};

struct Descriptor {
    Path file;
    Element root;
    Element program;
    std::vector<DescribedInterface> interfaces;
    std::vector<Element> loose_variants;  ///< of an interface in another file
};

std::optional<Descriptor> read_descriptor(const Path& file, Diagnostics& diagnostics);

/// The interface that an implementation says it provides, if it says so.
Written provided_by(const Element& implementation);

/// The files in a folder that may describe variants, in order.
std::vector<Path> descriptors_in(const Path& folder);

}  // namespace tutti::tool
