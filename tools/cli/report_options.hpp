#pragma once

#include "reports/suite_text.hpp"
#include "tools/cli/command.hpp"

namespace lagbench::cli {

/// The program and the overrides of this command line, for a report that will be read on another machine.
Advice portable_advice(const Invocation& invocation);

}  // namespace lagbench::cli
