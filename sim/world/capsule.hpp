#pragma once

#include "sim/core/vec3.hpp"

namespace lagbench {

/// An upright capsule. Its position is always its feet: the lowest point.
struct Capsule {
  double radius = 0;
  double half_height = 0;  ///< Includes a cap, so it is at least the radius.

  double axis_length() const { return 2 * (half_height - radius); }
  Vec3 axis_bottom(const Vec3& feet) const { return {feet.x, feet.y, feet.z + radius}; }
};

struct Bounds {
  Vec3 min;
  Vec3 max;

  Bounds padded(double margin) const {
    const Vec3 padding{margin, margin, margin};
    return {min - padding, max + padding};
  }

  Bounds with(const Vec3& point) const { return {lowest(min, point), highest(max, point)}; }

  bool contains(const Bounds& other) const {
    return min.x <= other.min.x && min.y <= other.min.y && min.z <= other.min.z &&  //
           max.x >= other.max.x && max.y >= other.max.y && max.z >= other.max.z;
  }

  bool touches(const Bounds& other) const {
    return min.x <= other.max.x && min.y <= other.max.y && min.z <= other.max.z &&  //
           max.x >= other.min.x && max.y >= other.min.y && max.z >= other.min.z;
  }
};

inline Bounds swept_bounds(const Capsule& capsule, const Vec3& from, const Vec3& to) {
  return {lowest(from, to) - Vec3{capsule.radius, capsule.radius, 0},
          highest(from, to) + Vec3{capsule.radius, capsule.radius, 2 * capsule.half_height}};
}

}  // namespace lagbench
