#pragma once

#include "tools/cli/command.hpp"

// Options that mean the same in several commands.

namespace lagbench::cli {

/// Adds --seed, --network, --set and --plugin to a command's own options.
std::vector<Option> with_override_options(std::vector<Option> options);
Overrides overrides_of(const Invocation& invocation);

/// The invocation's registry has what it loads.
Option plugin_option();
Option verify_replay_option();

/// Adds --filter and --variant.
std::vector<Option> with_selection_options(std::vector<Option> options);
Operands suite_operands();
Selection selection_of(const Invocation& invocation);

Option fail_on_option();
FailOn fail_on_of(const Invocation& invocation);

Option jobs_option();
unsigned jobs_of(const Invocation& invocation);

/// An option's value as a number of that form, if it was given.
std::optional<double> number_of(const Invocation& invocation, const std::string& option, const Form& form);

/// The place among `choices` of a word from the command line.
std::size_t choose(const std::string& what, const std::string& word, const std::vector<std::string>& choices);

}  // namespace lagbench::cli
