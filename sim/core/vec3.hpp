#pragma once

#include <algorithm>
#include <cmath>

namespace lagbench {

/// X forward, Y right, Z up. Lengths are centimetres.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

inline constexpr Vec3 kUp{0, 0, 1};

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(const Vec3& v) { return {-v.x, -v.y, -v.z}; }
constexpr Vec3 operator*(const Vec3& v, double scale) { return {v.x * scale, v.y * scale, v.z * scale}; }
constexpr Vec3 operator/(const Vec3& v, double divisor) { return {v.x / divisor, v.y / divisor, v.z / divisor}; }
constexpr Vec3& operator+=(Vec3& a, const Vec3& b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, const Vec3& b) { return a = a - b; }
constexpr Vec3& operator*=(Vec3& v, double scale) { return v = v * scale; }

constexpr double dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

constexpr bool is_zero(const Vec3& v) { return v == Vec3{}; }
constexpr double length_squared(const Vec3& v) { return dot(v, v); }
inline double length(const Vec3& v) { return std::sqrt(length_squared(v)); }
inline double distance(const Vec3& a, const Vec3& b) { return length(a - b); }
constexpr Vec3 horizontal(const Vec3& v) { return {v.x, v.y, 0}; }
constexpr Vec3 lerp(const Vec3& from, const Vec3& to, double share) { return from + (to - from) * share; }

/// The direction of `v`, or zero if it has none.
inline Vec3 unit(const Vec3& v) {
  const double size = length(v);
  return size > 0 ? v / size : Vec3{};
}

inline Vec3 limit_length(const Vec3& v, double most) {
  return length_squared(v) > most * most ? v * (most / length(v)) : v;
}

/// `v` less its part along the unit vector `normal`.
constexpr Vec3 along_plane(const Vec3& v, const Vec3& normal) { return v - normal * dot(v, normal); }

constexpr Vec3 lowest(const Vec3& a, const Vec3& b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

constexpr Vec3 highest(const Vec3& a, const Vec3& b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

/// How far from `from` to `to`, between 0 and 1, lies the point of that segment nearest to `point`.
constexpr double nearest_share(const Vec3& from, const Vec3& to, const Vec3& point) {
  const Vec3 span = to - from;
  const double reach = dot(point - from, span);
  if (reach <= 0) return 0;
  return reach >= length_squared(span) ? 1 : reach / length_squared(span);
}

}  // namespace lagbench
