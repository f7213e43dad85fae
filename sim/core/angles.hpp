#pragma once

#include <numbers>

#include "sim/core/vec3.hpp"

// Angles are degrees. These functions use only operations that IEEE 754 defines exactly, so unlike the C library's
// they give the same bits on every platform.

namespace lagbench {

inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;

struct SinCos {
  double sin = 0;
  double cos = 1;
};

/// Exact at multiples of 90 degrees.
SinCos sin_cos(double degrees);

/// The angle from the x axis to (x, y), from -180 to 180; 0 for the origin.
double arctangent(double y, double x);

/// The same angle, above -180 and at most 180.
double wrap_degrees(double degrees);

/// The horizontal unit vector that a yaw points along.
inline Vec3 heading(double yaw) {
  const SinCos angle = sin_cos(yaw);
  return {angle.cos, angle.sin, 0};
}

inline double yaw_of(const Vec3& direction) { return arctangent(direction.y, direction.x); }

/// Yaw turns X toward Y, pitch lifts X, and roll lowers Y.
struct Rotation {
  double yaw = 0;
  double pitch = 0;
  double roll = 0;
};

/// The axes of a rotated frame.
struct Axes {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};

  Vec3 to_local(const Vec3& v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
  Vec3 to_world(const Vec3& v) const { return x * v.x + y * v.y + z * v.z; }
};

Axes axes_of(const Rotation& rotation);

}  // namespace lagbench
