#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/golden/comparison.hpp"
#include "harness/golden/suite.hpp"

namespace lagbench {

/// In order of gravity. The values are the program's exit statuses.
enum class Verdict : std::uint8_t { kHeld = 0, kFailed = 1, kBadInput = 2, kFault = 3 };

struct CaseCheck : CaseName {
  enum class Stored : std::uint8_t { kRead, kMissing, kBroken, kNewer };

  Verdict verdict = Verdict::kHeld;
  std::string error;  ///< Why the scenario did not run, or its golden could not be read.
  std::vector<std::string> warnings;

  // The rest is there only if it ran.
  bool ran = false;
  std::string digest;
  std::vector<Expectation> unmet;
  Golden fresh;  ///< What accepting it would store.
  Stored stored = Stored::kMissing;
  Golden golden;
  Comparison comparison;
  std::optional<std::uint64_t> worst_seed;  ///< Of many, the one that best shows a failure.
};

struct SuiteCheck {
  std::vector<CaseCheck> cases;
  std::vector<std::filesystem::path> orphans;

  std::size_t count(Verdict verdict) const;
  Verdict verdict() const;
};

struct CheckOptions {
  Overrides overrides;
  FailOn fail_on = FailOn::kChanged;
  unsigned jobs = 1;
};

/// Runs each case, over all its seeds, against its `expect` lines and its golden, and writes nothing. One bad case does
/// not stop the rest.
SuiteCheck check_suite(const Suite& suite, const CheckOptions& options, const Registry& registry);

}  // namespace lagbench
