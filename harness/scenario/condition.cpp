#include "harness/scenario/condition.hpp"

#include <fmt/core.h>

#include <array>

#include "harness/io/words.hpp"
#include "harness/scenario/values.hpp"

namespace lagbench {
namespace {

// In the order of Relation, which puts the longer signs first.
constexpr std::array<std::string_view, 6> kSigns{"<=", ">=", "==", "!=", "<", ">"};

}  // namespace

bool Condition::holds(double value) const {
  switch (relation) {
    case Relation::kAtMost: return value <= number;
    case Relation::kAtLeast: return value >= number;
    case Relation::kEqual: return value == number;
    case Relation::kUnequal: return value != number;
    case Relation::kBelow: return value < number;
    default: return value > number;
  }
}

std::string Condition::text() const {
  return fmt::format("{} {} {}", metric, kSigns[static_cast<std::size_t>(relation)], number);
}

Condition parse_condition(std::string_view text, const Place& place) {
  // From the right, since a player's name may hold any of these signs.
  const std::size_t sign_end = text.find_last_of("<>=") + 1;
  const std::string_view left = text.substr(0, sign_end);
  for (std::size_t i = 0; i < kSigns.size(); ++i) {
    if (!left.ends_with(kSigns[i])) continue;
    const std::string_view metric = trimmed(left.substr(0, left.size() - kSigns[i].size()));
    const std::optional<double> number = parse_number(text.substr(sign_end));
    if (number && !metric.empty()) return {std::string(metric), static_cast<Condition::Relation>(i), *number, place};
  }
  throw InputError(place, fmt::format("cannot read the condition \"{}\": write a metric, one of < <= == != >= > and a "
                                      "number with no unit, as in rubber_band.max_cm < 30",
                                      text));
}

}  // namespace lagbench
