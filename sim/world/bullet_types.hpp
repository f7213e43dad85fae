#pragma once

// Internal to sim/world: it brings in Bullet's headers.

#include <LinearMath/btVector3.h>

#include <type_traits>

#include "sim/core/vec3.hpp"

namespace lagbench {

static_assert(std::is_same_v<btScalar, double>, "link Bullet's double-precision build");

inline btVector3 to_bullet(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

}  // namespace lagbench
