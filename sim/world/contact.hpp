#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "sim/core/vec3.hpp"

namespace lagbench {

/// Names what was hit. A level's solids come first, then its meshes, and then a peer's obstacles.
using SolidId = std::uint32_t;

/// Where a sweep is stopped.
struct Hit {
  double share = 0;  ///< Of the sweep that was free, from 0 to 1.
  Vec3 point;
  Vec3 normal;       ///< From the point to the capsule's axis: what a slide follows.
  Vec3 face_normal;  ///< Of the surface: what decides whether it can be walked on. Differs from `normal` at an edge.
  SolidId solid = 0;
  std::uint32_t triangle = 0;  ///< In a mesh.
};

struct Overlap {
  double depth = 0;
  Vec3 normal;  ///< The way out.
  SolidId solid = 0;
  std::uint32_t triangle = 0;
};

/// The first of some hits along `delta`, in whatever order they are given. Among those that tie for first, it is the
/// face most opposed to the sweep, and then the lowest id.
Hit first_hit(std::span<const Hit> hits, const Vec3& delta);

/// Whether `a` is the one to resolve before `b`.
inline bool is_deeper(const Overlap& a, const Overlap& b) {
  return a.depth != b.depth ? a.depth > b.depth : std::pair(a.solid, a.triangle) < std::pair(b.solid, b.triangle);
}

}  // namespace lagbench
