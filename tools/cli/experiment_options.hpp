#pragma once

#include "harness/experiments/subject.hpp"
#include "tools/cli/shared_options.hpp"

// What the experiments' commands share.

namespace lagbench::cli {

/// Adds --variant and the overrides.
std::vector<Option> with_subject_options(std::vector<Option> options);
Subject subject_of(const ScenarioFile& file, const Invocation& invocation);

/// `usual` says how many there are without it.
Option seeds_option(const std::string& usual);
std::optional<std::size_t> seeds_of(const Invocation& invocation, std::size_t least = 1);

Option vary_option();
Option metric_option();

/// The values of an option that must be given. `example` is one for the message.
std::vector<std::string> required_values(const Invocation& invocation, const std::string& option,
                                         const std::string& example);

}  // namespace lagbench::cli
