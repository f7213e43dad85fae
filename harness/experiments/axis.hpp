#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/experiments/subject.hpp"

namespace lagbench {

/// `FROM..TO` or `FROM..TO:STEP`, in one unit. It may run downward.
struct Range {
  double from = 0;
  double to = 0;
  std::optional<double> step;  ///< Above 0.
  std::string unit;

  /// A value as a scenario would have it, such as `2.5%`.
  std::string text(double value) const;
  /// From `from` toward `to`, which is among them if a step lands on it.
  std::vector<double> values(double stride, const Place& place) const;
};

/// Nothing if the text does not start with a number and `..`.
std::optional<Range> parse_range(std::string_view text, const Place& place);

/// A setting, and the values that it takes, as YAML.
struct Axis {
  std::string path;
  std::vector<std::string> values;
};

/// The two sides of a `--vary` option.
std::pair<std::string, std::string> split_variation(const std::string& option);

/// Every combination of some axes' values. The last axis changes fastest, and with no axis there is one cell.
struct SettingGrid {
  static constexpr std::size_t kMostCells = 100'000;

  std::vector<Axis> axes;

  std::size_t cells() const;
  /// One for each axis.
  std::vector<std::string> values_of(std::size_t cell) const;
  Choice choice_of(std::size_t cell, Choice base) const;
};

/// Reads `--vary` options, each `PATH=A,B,C`, where any item may be a range with a step.
SettingGrid parse_grid(const std::vector<std::string>& options);

}  // namespace lagbench
