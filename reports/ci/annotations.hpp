#pragma once

#include "reports/ci/findings.hpp"

namespace lagbench {

/// GitHub Actions' workflow commands: an error on the line of each problem. `workspace` is the checkout, from which
/// GitHub wants each path to start.
std::string github_annotations(const std::vector<Finding>& findings, const std::filesystem::path& workspace);

}  // namespace lagbench
