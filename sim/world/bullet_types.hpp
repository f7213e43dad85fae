#pragma once

// Internal to sim/world: it brings in Bullet's headers.

#include <btBulletCollisionCommon.h>

#include <memory>
#include <type_traits>

#include "sim/world/solid.hpp"

namespace lagbench {

static_assert(std::is_same_v<btScalar, double>, "link Bullet's double-precision build");

inline btVector3 to_bullet(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

/// By default Bullet sets aside megabytes for contacts. It takes more from the heap when these run out.
inline btDefaultCollisionConstructionInfo pools_of(int size) {
  btDefaultCollisionConstructionInfo pools;
  pools.m_defaultMaxPersistentManifoldPoolSize = pools.m_defaultMaxCollisionAlgorithmPoolSize = size;
  return pools;
}

/// `scale` is Bullet's units in a centimetre.
inline std::unique_ptr<btCollisionShape> shape_of(const Solid& solid, double scale = 1) {
  if (solid.kind() == Solid::Kind::kFloor) return std::make_unique<btStaticPlaneShape>(to_bullet(kUp), 0);
  if (solid.kind() == Solid::Kind::kBox) return std::make_unique<btBoxShape>(to_bullet(solid.extent() * scale));

  auto hull = std::make_unique<btConvexHullShape>();
  for (const Vec3& corner : solid.corners()) hull->addPoint(to_bullet(corner * scale));
  // A hull's margin lies outside it.
  hull->setMargin(0);
  return hull;
}

inline btTransform transform_of(const Vec3& origin, const Axes& axes) {
  const btMatrix3x3 rows(to_bullet(axes.x), to_bullet(axes.y), to_bullet(axes.z));
  return btTransform(rows.transpose(), to_bullet(origin));
}

inline btTransform transform_of(const Solid& solid, double scale = 1) {
  return transform_of(solid.origin() * scale, solid.axes());
}

}  // namespace lagbench
