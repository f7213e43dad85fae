#pragma once

#include "reports/ci/findings.hpp"

namespace lagbench {

/// JUnit XML as Jenkins and GitLab read it: a suite for each folder, a class for each file, a case for each variant.
std::string junit_xml(const std::vector<Finding>& findings);

}  // namespace lagbench
