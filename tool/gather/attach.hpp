// Gives annotated variants their interfaces and their sources.
#pragma once

#include "gather/scan.hpp"

namespace tutti::tool {

/// Each `provides` names an interface in full by now. What only device variants need leaves the application's
/// own code, so that it is dropped with them.
void attach_variants(Scan scanned, Application& application, const BuildFlags& build,
                     Diagnostics& diagnostics);

}  // namespace tutti::tool
