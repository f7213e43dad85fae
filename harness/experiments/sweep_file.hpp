#pragma once

#include <filesystem>

#include "harness/experiments/row_spool.hpp"
#include "harness/experiments/sweep.hpp"

namespace lagbench {

/// The words for Better in files, in its order.
std::vector<std::string> better_words();

/// The `--json` file of a sweep or of a shard, whose rows are in a spool.
struct SweepFile {
  std::string name;
  SweepPlan plan;
  std::size_t first_row = 0;
};

/// A file that is broken, of another kind or from an interrupted sweep is an InputError.
SweepFile read_sweep_file(const std::filesystem::path& path, RowSpool& spool);

}  // namespace lagbench
