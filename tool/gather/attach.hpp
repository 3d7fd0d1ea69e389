// Gives annotated variants their interfaces and their sources.
#pragma once

#include "gather/scan.hpp"

namespace tutti::tool {

/// The interface that `name` means where `user` is declared, as C++ would look it up, or else the only one
/// that ends so. With neither, the name as it is.
std::string interface_meant(const std::string& name, const std::string& user, const Words& interfaces);

/// Each `provides` names an interface in full by now. What only device variants need leaves the application's
/// own code, so that it is dropped with them.
void attach_variants(Scan scanned, Application& application, const BuildFlags& build,
                     Diagnostics& diagnostics);

}  // namespace tutti::tool
