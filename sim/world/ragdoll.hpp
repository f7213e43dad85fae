#pragma once

// Internal to sim/world: it brings in Bullet's headers.

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "sim/world/dynamics.hpp"

namespace lagbench {

/// Bullet's solver is tuned for metres.
inline constexpr double kMetresPerCm = 0.01;

/// Eleven limbs and ten joints, which are in a world for as long as this lives.
class Ragdoll {
 public:
  Ragdoll(btDynamicsWorld& world, const RagdollStart& start);
  Ragdoll(const Ragdoll&) = delete;
  Ragdoll& operator=(const Ragdoll&) = delete;
  ~Ragdoll();

  Pelvis pelvis() const;

  void set_pull(const Vec3& target, double gain) {
    target_ = target;
    gain_ = gain;
  }

  void apply_pull(double elapsed_s);

 private:
  btDynamicsWorld& world_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> limbs_;
  std::vector<std::unique_ptr<btTypedConstraint>> joints_;
  Vec3 target_;
  double gain_ = 0;
};

/// A body of mass 0 stays where it is put.
inline std::unique_ptr<btRigidBody> make_body(btCollisionShape& shape, const btTransform& place, double mass,
                                              double friction) {
  btVector3 inertia(0, 0, 0);
  if (mass > 0) shape.calculateLocalInertia(mass, inertia);
  btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape, inertia);
  info.m_startWorldTransform = place;
  info.m_friction = friction;
  // The defaults put a body to sleep at a walking pace.
  info.m_linearSleepingThreshold = info.m_angularSleepingThreshold = 0.02;
  return std::make_unique<btRigidBody>(info);
}

}  // namespace lagbench
