#pragma once

#include <cstdio>
#include <memory>

#include "harness/experiments/sweep.hpp"

namespace lagbench {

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

}  // namespace lagbench
