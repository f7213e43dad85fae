#pragma once

#include <string>
#include <vector>

#include "harness/golden/accept.hpp"
#include "reports/terminal.hpp"

namespace lagbench {

/// How to write the commands that a report suggests.
struct Advice {
  std::string program;
  Overrides overrides;
};

/// Without the overrides.
std::string command_for(const Advice& advice, std::string_view command, const CaseName& subject);

/// As options of a command line, each after a space.
std::string options_for(const Overrides& overrides);

/// Only those that load its plug-ins, which `accept` needs too.
std::string plugin_options_for(const Overrides& overrides);

/// The metrics that left their golden, as an indented table.
std::string differences_text(const CaseCheck& check, const Painter& paint);

/// A line for each case that holds, then each failure in full, then the count.
std::string check_text(const SuiteCheck& checked, const Advice& advice, const Painter& paint);

/// Each golden that was or should have been changed, and how.
std::string accept_text(const std::vector<Acceptance>& done, const Painter& paint);

}  // namespace lagbench
