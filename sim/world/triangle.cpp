#include "sim/world/triangle.hpp"

#include <algorithm>

namespace lagbench {
namespace {

// In cm: far more than rounding, and less than the gap that a character keeps from a wall.
constexpr double kSurelyClear = 0.01;

struct EdgeContact {
  Vec3 on_edge;
  Vec3 offset;  ///< From there to the axis.
};

// The axis is upright, so the answer is the nearest point as seen from above, unless that lies past one of its ends.
EdgeContact nearest_on_edge(const Vec3& from, const Vec3& to, const Vec3& bottom, double axis_length) {
  const auto on_axis = [&](const Vec3& point) {
    return Vec3{bottom.x, bottom.y, std::clamp(point.z, bottom.z, bottom.z + axis_length)};
  };
  Vec3 point = lerp(from, to, nearest_share(horizontal(from), horizontal(to), horizontal(bottom)));
  if (const Vec3 end = on_axis(point); end.z != point.z) point = lerp(from, to, nearest_share(from, to, end));
  return {point, on_axis(point) - point};
}

}  // namespace

Triangle::Triangle(const std::array<Vec3, 3>& corners)
    : bounds_{lowest(corners[0], lowest(corners[1], corners[2])), highest(corners[0], highest(corners[1], corners[2]))},
      corners_(corners),
      normal_(unit(cross(corners[1] - corners[0], corners[2] - corners[0]))) {}

bool Triangle::covers(const Vec3& point) const {
  const auto is_left_of = [&](const Vec3& from, const Vec3& to) {
    return dot(cross(to - from, point - from), normal_) >= 0;
  };
  return is_left_of(corners_[0], corners_[1]) && is_left_of(corners_[1], corners_[2]) &&
         is_left_of(corners_[2], corners_[0]);
}

Separation Triangle::separation(const Capsule& capsule, const Vec3& feet) const {
  const Vec3 bottom = capsule.axis_bottom(feet);
  const double axis_length = capsule.axis_length();
  const double bottom_height = dot(normal_, bottom - corners_[0]);
  const double top_height = bottom_height + normal_.z * axis_length;

  if (bottom_height * top_height > 0) {
    const bool top_is_nearer = std::abs(top_height) < std::abs(bottom_height);
    const double height = top_is_nearer ? top_height : bottom_height;
    const Vec3 point = bottom + kUp * (top_is_nearer ? axis_length : 0) - normal_ * height;
    if (covers(point)) return {std::abs(height) - capsule.radius, height > 0 ? normal_ : -normal_, point};
  } else if (covers(bottom - kUp * (normal_.z != 0 ? bottom_height / normal_.z : 0))) {
    return way_out(capsule, bottom);
  }

  EdgeContact nearest = nearest_on_edge(corners_[2], corners_[0], bottom, axis_length);
  for (std::size_t i = 0; i < 2; ++i) {
    const EdgeContact other = nearest_on_edge(corners_[i], corners_[i + 1], bottom, axis_length);
    if (length_squared(other.offset) < length_squared(nearest.offset)) nearest = other;
  }
  const double apart = length(nearest.offset);
  if (apart < kAxisInside) return way_out(capsule, bottom);
  return {apart - capsule.radius, nearest.offset / apart, nearest.on_edge};
}

// The axis stays some height off the plane, and some way beyond an edge. The two are at right angles.
bool Triangle::stays_clear_of(const Capsule& capsule, const Vec3& feet, const Vec3& delta) const {
  const Vec3 bottom = capsule.axis_bottom(feet);
  const auto least_along = [&](const Vec3& way, const Vec3& from) {
    return dot(way, bottom - from) + std::min(way.z * capsule.axis_length(), 0.0) + std::min(dot(way, delta), 0.0);
  };
  const Vec3 facing = dot(normal_, bottom - corners_[0]) > 0 ? normal_ : -normal_;
  const double height = std::max(least_along(facing, corners_[0]), 0.0);
  const double reach = capsule.radius + kSurelyClear;
  if (height > reach) return true;

  const auto stays_beyond = [&](const Vec3& from, const Vec3& to) {
    const Vec3 outward = cross(to - from, normal_);
    const double beyond = least_along(outward, from);
    return beyond > 0 && beyond * beyond > (reach * reach - height * height) * length_squared(outward);
  };
  return stays_beyond(corners_[0], corners_[1]) || stays_beyond(corners_[1], corners_[2]) ||
         stays_beyond(corners_[2], corners_[0]);
}

Separation Triangle::way_out(const Capsule& capsule, const Vec3& bottom) const {
  const Vec3 middle = bottom + kUp * (capsule.axis_length() / 2);
  const Vec3 outward = dot(normal_, middle - corners_[0]) >= 0 ? normal_ : -normal_;
  const Vec3 deepest = outward.z >= 0 ? bottom : bottom + kUp * capsule.axis_length();
  const double height = dot(outward, deepest - corners_[0]);
  return {height - capsule.radius, outward, deepest - outward * height};
}

Vec3 Triangle::face_normal(const Vec3& contact_normal) const {
  const double facing = dot(normal_, contact_normal);
  if (std::abs(facing) < kLeastFacing) return contact_normal;
  return facing > 0 ? normal_ : -normal_;
}

}  // namespace lagbench
