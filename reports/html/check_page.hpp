#pragma once

#include <string>
#include <vector>

#include "reports/ci/findings.hpp"

namespace lagbench {

/// The index of a check, with failures first. It links to each finding's `replay`.
std::string check_page(const std::vector<Finding>& findings);

/// One finding as the index and the replay read it.
std::string finding_json(const Finding& finding);

/// Gives each case that ran, and failed or moved, a file name for its replay: safe on any file system, and unlike the
/// others.
void name_replays(std::vector<Finding>& findings);

}  // namespace lagbench
