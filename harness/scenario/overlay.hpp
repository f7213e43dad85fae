#pragma once

#include <string>

#include "harness/scenario/form.hpp"

namespace lagbench {

/// Lays one conformed tree over another: maps merge, and everything else replaces.
void overlay(Node& base, const Node& over, const Form& form);

/// Applies `PATH=VALUE` to a conformed tree. The path joins keys and list indices with dots, and the value is YAML.
/// Errors name `option`. Returns the form of what was set.
const Form& set_path(Node& root, const Form& form, const std::string& assignment, const std::string& option);

}  // namespace lagbench
