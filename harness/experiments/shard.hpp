#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace lagbench {

/// One of several parts of a sweep. Runs are dealt out in turn, so each part gets its share of the slow cells.
struct Shard {
  static constexpr std::size_t kMostShards = 100'000;

  std::size_t index = 1;  ///< From 1.
  std::size_t count = 1;

  std::size_t runs_of(std::size_t all_runs) const { return (all_runs + count - index) / count; }
  /// The place in the whole sweep of one of its runs.
  std::size_t run_number(std::size_t own_number) const { return own_number * count + index - 1; }
};

/// The value of an environment variable, or empty.
using Environment = std::function<std::string_view(const char*)>;

/// Reads `I/N`, `auto` or `auto/N`.
Shard parse_shard(const std::string& text, const Environment& environment);

}  // namespace lagbench
