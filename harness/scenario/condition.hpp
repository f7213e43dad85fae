#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "harness/io/input_error.hpp"

namespace lagbench {

/// A metric compared with a number, such as `corrections.applied == 0`.
struct Condition {
  enum class Relation : std::uint8_t { kAtMost, kAtLeast, kEqual, kUnequal, kBelow, kAbove };

  std::string metric;
  Relation relation = Relation::kEqual;
  double number = 0;
  Place place;

  bool holds(double value) const;
  std::string text() const;
};

/// It does not check that the metric exists.
Condition parse_condition(std::string_view text, const Place& place);

}  // namespace lagbench
