#pragma once

#include "reports/ci/findings.hpp"

namespace lagbench {

/// GitHub-flavoured Markdown, failures first, and short enough for a pull request comment.
std::string check_markdown(const std::vector<Finding>& findings);

}  // namespace lagbench
