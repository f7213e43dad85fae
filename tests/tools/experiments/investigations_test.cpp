#include <sstream>
#include <utility>

#include "tests/support/play.hpp"
#include "tests/tools/experiments/workbench.hpp"

namespace lagbench {
namespace {

using Investigations = Workbench;

TEST_F(Investigations, RunAsWrittenAndPrintWhatTheManualShows) {
  write("tools/run", "#!/bin/sh\nexec lagbench \"$@\"\n");
  output_of("chmod +x tools/run && ln -s $SOURCE/scenarios scenarios");

  std::istringstream page(project_file("docs/experiments.md"));
  std::string fence;
  std::string script;
  std::string output;
  int lines_checked = 0;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) {
      if (fence == "```sh") output = output_of("set -e\n" + std::exchange(script, "") + "true");
      fence = line;
    } else if (fence == "```sh") {
      script += line + "\n";
    } else if (fence == "```text") {
      EXPECT_THAT(output, testing::HasSubstr(line + "\n"));
      ++lines_checked;
    }
  }
  EXPECT_GT(lines_checked, 30);
}

}  // namespace
}  // namespace lagbench
