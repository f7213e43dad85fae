#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>

#include <deque>

#include "sim/world/bullet_types.hpp"
#include "tools/bench/course.hpp"

namespace lagbench::bench {
namespace {

/// For a level of solids.
class BulletWalker final : public Walker {
 public:
  explicit BulletWalker(const Course& course)
      : body_(course.runner.settings.capsule(Stance::kStanding)),
        capsule_(body_.radius * kMetresPerCm, body_.axis_length() * kMetresPerCm),
        controller_(&ghost_, &capsule_, course.runner.settings.max_step_height * kMetresPerCm, to_bullet(kUp)) {
    broadphase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    for (const Solid& solid : course.bounded_solids())
      add(shape_of(solid, kMetresPerCm), transform_of(solid, kMetresPerCm));

    const Vec3 center = course.runner.spawn.pose.position + kUp * body_.half_height;
    ghost_.setWorldTransform(transform_of(center * kMetresPerCm, {}));
    ghost_.setCollisionShape(&capsule_);
    ghost_.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    world_.addCollisionObject(&ghost_, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
    // By default it sinks 20 cm into a wall before it is pushed out.
    controller_.setMaxPenetrationDepth(0.02);
  }

  void step(const Vec3& level_velocity, double elapsed_s) override {
    controller_.setWalkDirection(to_bullet(level_velocity * (elapsed_s * kMetresPerCm)));
    controller_.updateAction(&world_, elapsed_s);
  }

  Vec3 feet() const override {
    return from_bullet(ghost_.getWorldTransform().getOrigin()) / kMetresPerCm - kUp * body_.half_height;
  }

 private:
  void add(std::unique_ptr<btCollisionShape> shape, const btTransform& place) {
    btCollisionObject& object = objects_.emplace_back();
    object.setCollisionShape(shapes_.emplace_back(std::move(shape)).get());
    object.setWorldTransform(place);
    world_.addCollisionObject(&object, btBroadphaseProxy::StaticFilter, btBroadphaseProxy::CharacterFilter);
  }

  Capsule body_;
  btCapsuleShapeZ capsule_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::deque<btCollisionObject> objects_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btPairCachingGhostObject ghost_;
  btGhostPairCallback ghost_pairs_;
  btDbvtBroadphase broadphase_;
  btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
  btKinematicCharacterController controller_;
};

void bullet_step(benchmark::State& timer, Course (*make_course)()) {
  const Course course = make_course();
  time_walker(timer, course, [&] { return std::make_unique<BulletWalker>(course); });
}

BENCHMARK_CAPTURE(bullet_step, arena, arena_course);

}  // namespace
}  // namespace lagbench::bench
