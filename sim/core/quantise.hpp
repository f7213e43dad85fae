#pragma once

#include <cmath>
#include <cstdint>

#include "sim/core/vec3.hpp"

namespace lagbench {

/// Rounds to a whole number of steps, so that a sender can use the very value that its receiver will read.
struct Grid {
  double steps_per_unit = 1;

  std::int64_t encode(double value) const {
    const double steps = value * steps_per_unit;
    return static_cast<std::int64_t>(steps + std::copysign(0.5, steps));
  }
  double decode(std::int64_t steps) const { return static_cast<double>(steps) / steps_per_unit; }

  double round(double value) const { return decode(encode(value)); }
  Vec3 round(const Vec3& v) const { return {round(v.x), round(v.y), round(v.z)}; }
};

/// Divides a full turn into 2^bits steps.
struct AngleGrid {
  unsigned bits = 16;

  double step() const { return 360.0 / static_cast<double>(1U << bits); }
  std::uint64_t encode(double degrees) const {
    return static_cast<std::uint64_t>(Grid{}.encode(degrees / step())) & ((1U << bits) - 1);
  }
  double decode(std::uint64_t steps) const {
    const double degrees = static_cast<double>(steps) * step();
    return degrees > 180 ? degrees - 360 : degrees;
  }

  double round(double degrees) const { return decode(encode(degrees)); }
};

}  // namespace lagbench
