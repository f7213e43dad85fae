#pragma once

#include <string>

#include "harness/golden/check.hpp"

namespace lagbench {

/// Holds no wall time and no path, so the same run gives the same bytes anywhere.
std::string result_json(const Result& result);

std::string check_json(const SuiteCheck& checked);

/// A JSON string. Bytes that are not UTF-8 are replaced.
std::string json_string(std::string_view text);

}  // namespace lagbench
