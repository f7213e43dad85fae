#include "reports/json.hpp"
#include "reports/suite_text.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/shared_options.hpp"

namespace lagbench::cli {
namespace {

std::vector<std::filesystem::path> files_read_by(const Suite& suite) {
  std::vector<std::filesystem::path> files;
  for (const Case& subject : suite.cases) {
    files.insert(files.end(), {subject.file, golden_path(subject.file, subject.variant)});
    if (subject.source) files.insert(files.end(), subject.source->sources().begin(), subject.source->sources().end());
  }
  return files;
}

Verdict check_scenarios(const Invocation& invocation) {
  const std::size_t fail_on =
      choose("--fail-on", invocation.value("--fail-on").value_or("changed"), {"changed", "worse"});
  const CheckOptions options{overrides_of(invocation), static_cast<FailOn>(fail_on), jobs_of(invocation)};
  const Suite suite = find_suite(selection_of(invocation), invocation.registry);
  const Outputs outputs(invocation, {"--json"}, files_read_by(suite));
  Console console(outputs.use_stdout());

  const SuiteCheck checked = check_suite(suite, options, invocation.registry);
  if (OutputFile* json = outputs.find("--json")) json->write(check_json(checked));
  outputs.commit();

  for (const CaseCheck& check : checked.cases) {
    console.warn(check.warnings);
    console.repeat_error(check.error);
  }
  console.print(check_text(checked, {invocation.program, options.overrides}, console.painter()));
  return checked.verdict();
}

}  // namespace

Command check_command() {
  return {"check",
          "Check scenarios against their expect lines and goldens; writes no golden",
          "check scenarios --filter 'sprint*' --fail-on worse",
          suite_operands(),
          with_override_options(with_selection_options({
              {"--fail-on", Option::Takes::kValue, "changed|worse",
               "Fail on any change (the default), or only on a worse metric"},
              {"--json", Option::Takes::kValue, "FILE", "Write the verdicts as JSON; - is standard output"},
              jobs_option(),
          })),
          check_scenarios};
}

}  // namespace lagbench::cli
