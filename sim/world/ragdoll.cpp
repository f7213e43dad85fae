#include "sim/world/ragdoll.hpp"

#include <array>

#include "sim/world/bullet_types.hpp"

namespace lagbench {
namespace {

/// In centimetres, for a figure of kFigureHeight that faces along X. It hangs from its parent by its `from` end.
struct Limb {
  int parent = 0;
  Vec3 from;
  Vec3 to;
  double radius = 0;
  double mass = 0;
  double least_bend = 0;  ///< In degrees, about Y.
  double most_bend = 0;
  double most_twist = 0;  ///< About the other two axes; 0 makes a hinge.
};

constexpr double kFigureHeight = 180;

// The knees start bent and the trunk leaning, or the figure could balance.
constexpr std::array<Limb, 11> kLimbs{{
    {-1, {0, 0, 88}, {0, 0, 104}, 14, 18},
    {0, {0, 0, 108}, {8, 0, 142}, 14, 24, -45, 45, 25},
    {1, {10, 0, 160}, {12, 0, 170}, 10, 5, -40, 40, 40},
    {0, {0, 10, 88}, {10, 10, 50}, 7, 8, -80, 80, 30},
    {3, {10, 10, 50}, {0, 10, 6}, 5.5, 4, -85, 10},
    {0, {0, -10, 88}, {10, -10, 50}, 7, 8, -80, 80, 30},
    {5, {10, -10, 50}, {0, -10, 6}, 5.5, 4, -85, 10},
    {1, {8, 21, 144}, {6, 24, 115}, 5, 2.5, -85, 85, 70},
    {7, {6, 24, 115}, {12, 24, 85}, 4, 2, -10, 85},
    {1, {8, -21, 144}, {6, -24, 115}, 5, 2.5, -85, 85, 70},
    {9, {6, -24, 115}, {12, -24, 85}, 4, 2, -10, 85},
}};

constexpr double kLimbFriction = 0.7;
constexpr double kLimbSpinDamping = 0.8;

// A longer pull is no stronger, so that a late report does not fling the body.
constexpr double kLongestPull = 50;

// Limbs pass through limbs, of any ragdoll.
constexpr int kLimbGroup = btBroadphaseProxy::CharacterFilter;

std::unique_ptr<btTypedConstraint> make_joint(const Limb& limb, const btTransform& pivot, btRigidBody& parent,
                                              btRigidBody& child) {
  auto joint = std::make_unique<btGeneric6DofSpring2Constraint>(
      parent, child, parent.getWorldTransform().inverse() * pivot, child.getWorldTransform().inverse() * pivot, RO_YXZ);
  joint->setAngularLowerLimit(to_bullet(Vec3{-limb.most_twist, limb.least_bend, -limb.most_twist} * kRadiansPerDegree));
  joint->setAngularUpperLimit(to_bullet(Vec3{limb.most_twist, limb.most_bend, limb.most_twist} * kRadiansPerDegree));
  return joint;
}

}  // namespace

Ragdoll::Ragdoll(btDynamicsWorld& world, const RagdollStart& start) : world_(world) {
  const double scale = start.height / kFigureHeight * kMetresPerCm;
  const Axes facing = axes_of({.yaw = start.yaw});
  const auto placed = [&](const Vec3& point) { return start.feet * kMetresPerCm + facing.to_world(point * scale); };

  for (const Limb& limb : kLimbs) {
    const Vec3 along = unit(placed(limb.to) - placed(limb.from));
    const Vec3 across = unit(cross(facing.y, along));
    btCollisionShape& shape = *shapes_.emplace_back(
        std::make_unique<btCapsuleShapeZ>(limb.radius * scale, distance(limb.from, limb.to) * scale));
    const btTransform place = transform_of(placed((limb.from + limb.to) / 2), {across, cross(along, across), along});
    btRigidBody& body = *limbs_.emplace_back(make_body(shape, place, limb.mass, kLimbFriction));
    body.setLinearVelocity(to_bullet(start.velocity * kMetresPerCm));
    body.setDamping(0, kLimbSpinDamping);
    body.setActivationState(DISABLE_DEACTIVATION);
    // A falling limb covers more than its own thickness in one step.
    body.setCcdMotionThreshold(limb.radius * scale);
    body.setCcdSweptSphereRadius(limb.radius * scale / 2);
    world_.addRigidBody(&body, kLimbGroup, ~kLimbGroup);

    if (limb.parent < 0) continue;
    world_.addConstraint(
        joints_.emplace_back(make_joint(limb, transform_of(placed(limb.from), facing), *limbs_[limb.parent], body))
            .get());
  }
}

Ragdoll::~Ragdoll() {
  for (const auto& joint : joints_) world_.removeConstraint(joint.get());
  for (const auto& limb : limbs_) world_.removeRigidBody(limb.get());
}

Pelvis Ragdoll::pelvis() const {
  const btRigidBody& body = *limbs_.front();
  return {from_bullet(body.getCenterOfMassPosition()) / kMetresPerCm,
          from_bullet(body.getLinearVelocity()) / kMetresPerCm};
}

void Ragdoll::apply_pull(double elapsed_s) {
  btRigidBody& body = *limbs_.front();
  const Vec3 acceleration = limit_length(target_ - pelvis().position, kLongestPull) * gain_;
  body.setLinearVelocity(body.getLinearVelocity() + to_bullet(acceleration * (elapsed_s * kMetresPerCm)));
}

}  // namespace lagbench
