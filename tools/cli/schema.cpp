#include "reports/schema.hpp"

#include "tools/cli/command.hpp"
#include "tools/cli/console.hpp"

namespace lagbench::cli {
namespace {

Verdict print_schema(const Invocation& invocation) {
  Console().print(schema_json(scenario_form(invocation.registry)));
  return Verdict::kHeld;
}

}  // namespace

Command schema_command() {
  return {"schema",    "Print the JSON Schema of scenarios, for editors", "schema > lagbench.schema.json", {}, {},
          print_schema};
}

}  // namespace lagbench::cli
