#include "tools/cli/report_options.hpp"

#include "tools/cli/shared_options.hpp"

namespace lagbench::cli {

Advice portable_advice(const Invocation& invocation) {
  // `tools/run` works in any checkout, but an absolute path means nothing elsewhere.
  return {std::filesystem::path(invocation.program).is_absolute() ? "lagbench" : invocation.program,
          overrides_of(invocation)};
}

}  // namespace lagbench::cli
