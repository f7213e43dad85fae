#include "harness/golden/check.hpp"

#include <algorithm>

#include "harness/io/text_file.hpp"
#include "harness/io/words.hpp"
#include "harness/run/parallel.hpp"

namespace lagbench {
namespace {

void read_stored_golden(CaseCheck& check) {
  const std::filesystem::path path = golden_path(check.file, check.variant);
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return;
  try {
    check.golden = parse_golden(read_text_file(path, {path.string()}), path.string());
    check.stored = CaseCheck::Stored::kRead;
  } catch (const NewerGolden& error) {
    check.stored = CaseCheck::Stored::kNewer;
    check.error = error.what();
  } catch (const InputError& error) {
    check.stored = CaseCheck::Stored::kBroken;
    check.error = error.what();
  }
}

void run_case(const Case& subject, const CheckOptions& options, const Registry& registry, CaseCheck& check) {
  const Scenario scenario = subject.source->load(subject.variant, options.overrides);
  const Result result = run(scenario, registry);
  check.ran = true;
  check.warnings = scenario.warnings;
  check.digest = result.digest;
  check.fresh = golden_of(scenario, result);
  std::ranges::remove_copy_if(result.expectations, std::back_inserter(check.unmet), &Expectation::holds);

  read_stored_golden(check);
  if (check.stored == CaseCheck::Stored::kRead) check.comparison = compare(check.golden, scenario, result);
  check.comparison.notes.insert(check.comparison.notes.end(), result.warnings.begin(), result.warnings.end());
}

Verdict verdict_on(const CaseCheck& check, FailOn fail_on) {
  if (!check.error.empty()) return Verdict::kBadInput;
  const bool holds =
      check.unmet.empty() && check.stored == CaseCheck::Stored::kRead && !check.comparison.fails(fail_on);
  return holds ? Verdict::kHeld : Verdict::kFailed;
}

CaseCheck check_case(const Case& subject, const CheckOptions& options, const Registry& registry) {
  CaseCheck check{subject, Verdict::kHeld, subject.error};
  try {
    if (check.error.empty()) run_case(subject, options, registry, check);
  } catch (const InputError& error) {
    check.error = error.what();
  } catch (const std::exception& error) {
    return {subject, Verdict::kFault, "a fault in lagbench itself: " + printable(error.what())};
  }
  check.verdict = verdict_on(check, options.fail_on);
  return check;
}

}  // namespace

std::size_t SuiteCheck::count(Verdict verdict) const { return std::ranges::count(cases, verdict, &CaseCheck::verdict); }

Verdict SuiteCheck::verdict() const {
  Verdict gravest = orphans.empty() ? Verdict::kHeld : Verdict::kFailed;
  for (const CaseCheck& check : cases) gravest = std::max(gravest, check.verdict);
  return gravest;
}

SuiteCheck check_suite(const Suite& suite, const CheckOptions& options, const Registry& registry) {
  SuiteCheck checked{std::vector<CaseCheck>(suite.cases.size()), suite.orphans};
  run_in_parallel(suite.cases.size(), options.jobs,
                  [&](std::size_t i) { checked.cases[i] = check_case(suite.cases[i], options, registry); });
  return checked;
}

}  // namespace lagbench
