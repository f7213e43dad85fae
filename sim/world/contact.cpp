#include "sim/world/contact.hpp"

#include <tuple>

namespace lagbench {
namespace {

// Neighbouring solids share edges, and rounding must not choose between them.
constexpr double kTieDistance = 1e-6;

}  // namespace

Hit first_hit(std::span<const Hit> hits, const Vec3& delta) {
  if (hits.size() == 1) return hits.front();

  const double first = std::ranges::min(hits, {}, &Hit::share).share;
  const double last_tied = first + kTieDistance / length(delta);
  Hit chosen = std::ranges::min(hits, {}, [&](const Hit& hit) {
    return std::tuple(hit.share > last_tied, dot(hit.face_normal, delta), hit.solid, hit.triangle);
  });
  chosen.share = first;
  return chosen;
}

}  // namespace lagbench
