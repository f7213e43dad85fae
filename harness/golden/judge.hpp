#pragma once

#include "harness/golden/check.hpp"

// The steps of checking one result, wherever it came from.

namespace lagbench {

/// Fills in all that a check holds of a result and of the golden in `file`, but its verdict.
void judge_against_golden(const Scenario& scenario, const Result& result, const std::filesystem::path& file,
                          CaseCheck& check);

Verdict verdict_on(const CaseCheck& check, FailOn fail_on);

}  // namespace lagbench
