#include "tools/cli/experiment_options.hpp"

#include "harness/experiments/sweep.hpp"

namespace lagbench::cli {

std::vector<Option> with_subject_options(std::vector<Option> options) {
  options.push_back({"--variant", Option::Takes::kValue, "NAME", "Use this variant instead of the first"});
  return with_override_options(std::move(options));
}

Subject subject_of(const ScenarioFile& file, const Invocation& invocation) {
  return {file, {invocation.value("--variant"), overrides_of(invocation)}};
}

Option seeds_option(const std::string& usual) {
  return {"--seeds", Option::Takes::kValue, "N",
          "How many, counting up from the seed (default: the scenario's seeds, or " + usual + ")"};
}

std::optional<std::size_t> seeds_of(const Invocation& invocation, std::size_t least) {
  const std::optional<double> count =
      number_of(invocation, "--seeds", form::integer(static_cast<double>(least), kMostSeeds));
  return count ? std::optional(static_cast<std::size_t>(*count)) : std::nullopt;
}

Option vary_option() {
  return {"--vary", Option::Takes::kValues, "PATH=VALUES",
          "A,B,C or FROM..TO:STEP, for a setting or for variant; repeatable"};
}

Option metric_option() {
  return {"--metric", Option::Takes::kValues, "PATH",
          "Report these metrics instead of all of total; * stands for any text; repeatable"};
}

std::vector<std::string> required_values(const Invocation& invocation, const std::string& option,
                                         const std::string& example) {
  if (!invocation.options.contains(option))
    throw InputError({option}, "is missing; add it, as in " + option + " " + example);
  return invocation.values(option);
}

}  // namespace lagbench::cli
