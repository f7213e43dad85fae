#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "harness/experiments/sweep.hpp"

namespace lagbench {

/// The words for Better in files, in its order.
std::vector<std::string> better_words();

/// Rows in a temporary file, so that merging takes no more memory for more runs.
class RowSpool {
 public:
  RowSpool();

  /// Returns where it went.
  std::size_t append(const SweepRow& row);
  /// The row `number` places after the one at `start`, among rows of `width` values.
  SweepRow read(std::size_t start, std::size_t number, std::size_t width) const;

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::size_t size_ = 0;
};

/// The `--json` file of a sweep or of a shard, whose rows are in a spool.
struct SweepFile {
  std::string name;
  SweepPlan plan;
  std::size_t first_row = 0;
};

/// A file that is broken, of another kind or from an interrupted sweep is an InputError.
SweepFile read_sweep_file(const std::filesystem::path& path, RowSpool& spool);

}  // namespace lagbench
