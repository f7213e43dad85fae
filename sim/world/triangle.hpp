#pragma once

#include <array>

#include "sim/world/solid.hpp"

namespace lagbench {

/// One face of a mesh. It is solid from both sides, since exporters do not agree on winding.
class Triangle {
 public:
  /// The corners must not lie on one line.
  explicit Triangle(const std::array<Vec3, 3>& corners);

  /// Exact unless the capsule's axis passes through it; then, the shorter way out along its normal.
  Separation separation(const Capsule& capsule, const Vec3& feet) const;

  /// A quick proof that a capsule that moves by `delta` never touches it. False proves nothing.
  bool stays_clear_of(const Capsule& capsule, const Vec3& feet, const Vec3& delta) const;

  /// Its normal on the side of a contact. A contact that is edge-on keeps its own.
  Vec3 face_normal(const Vec3& contact_normal) const;

  const Bounds& bounds() const { return bounds_; }

 private:
  bool covers(const Vec3& point) const;
  Separation way_out(const Capsule& capsule, const Vec3& bottom) const;

  Bounds bounds_;
  std::array<Vec3, 3> corners_;
  Vec3 normal_;
};

}  // namespace lagbench
