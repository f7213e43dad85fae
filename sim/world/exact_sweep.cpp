#include "sim/world/exact_sweep.hpp"

namespace lagbench {
namespace {

constexpr double kTouching = 1e-9;
constexpr double kOnFace = 1e-7;

// The worst case is a tangent, where each advance halves the distance left.
constexpr int kMostAdvances = 64;

// The gap between convex shapes is a convex function of the distance travelled. Following its tangent therefore never
// overshoots, and a tangent that stays above zero proves a miss.
template <class Convex>
std::optional<Hit> advance_to(const Convex& shape, const Capsule& capsule, const Vec3& feet, const Vec3& delta) {
  double share = 0;
  for (int advance = 1;; ++advance) {
    const Separation apart = shape.separation(capsule, feet + delta * share);
    const double gap = std::max(apart.gap, 0.0);
    const double closing = -dot(apart.normal, delta);
    if (closing * (1 - share) <= gap + kTouching) return std::nullopt;

    share += gap / closing;
    if (gap <= kTouching || advance == kMostAdvances) return Hit{share, apart.point, apart.normal};
  }
}

}  // namespace

// Inlining the distance keeps its three results in registers.
[[gnu::flatten]] std::optional<Hit> exact_sweep(const Solid& solid, const Capsule& capsule, const Vec3& feet,
                                                const Vec3& delta) {
  std::optional<Hit> hit = advance_to(solid, capsule, feet, delta);
  if (hit) hit->face_normal = solid.face_normal(hit->point, hit->normal, delta, kOnFace);
  return hit;
}

std::optional<Hit> exact_sweep(const Triangle& triangle, const Capsule& capsule, const Vec3& feet, const Vec3& delta) {
  std::optional<Hit> hit = advance_to(triangle, capsule, feet, delta);
  if (hit) hit->face_normal = triangle.face_normal(hit->normal);
  return hit;
}

}  // namespace lagbench
