// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>
// The rest.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "tools/bench/course.hpp"

namespace lagbench::bench {
namespace {

constexpr unsigned kMostBodies = 1024;
constexpr unsigned kScratchBytes = 1U << 20U;
constexpr float kGravity = 9.8F;

float metres(double cm) { return static_cast<float>(cm * kMetresPerCm); }
JPH::Vec3 to_jolt(const Vec3& v) { return {metres(v.x), metres(v.y), metres(v.z)}; }

/// Jolt's globals, for as long as a benchmark runs.
class JoltLibrary {
 public:
  JoltLibrary() {
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = &factory_.emplace();
    JPH::RegisterTypes();
  }

  ~JoltLibrary() {
    JPH::UnregisterTypes();
    JPH::Factory::sInstance = nullptr;
  }

 private:
  std::optional<JPH::Factory> factory_;
};

class JoltWalker final : public Walker {
 public:
  explicit JoltWalker(const Course& course) {
    layers_.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
    system_.Init(kMostBodies, 0, kMostBodies, kMostBodies, layers_, any_layer_, any_pair_);
    for (const Solid& solid : course.bounded_solids()) add(solid);
    for (const PlacedMesh& placed : course.level->meshes()) add(*placed.mesh);
    system_.OptimizeBroadPhase();
    add_character(course.runner);
  }

  void step(const Vec3& level_velocity, double elapsed_s) override {
    const auto elapsed = static_cast<float>(elapsed_s);
    const JPH::Vec3 gravity(0, 0, -kGravity);
    const bool stands = character_->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    const JPH::Vec3 falling(0, 0, stands ? 0 : character_->GetLinearVelocity().GetZ());
    character_->SetLinearVelocity(to_jolt(level_velocity) + falling + gravity * elapsed);
    character_->ExtendedUpdate(elapsed, gravity, stairs_, {}, {}, {}, {}, scratch_);
  }

  Vec3 feet() const override {
    const JPH::RVec3 center = character_->GetPosition();
    return Vec3{center.GetX(), center.GetY(), center.GetZ()} / kMetresPerCm - kUp * half_height_;
  }

 private:
  void add(const JPH::ShapeSettings& shape, const Vec3& origin = {}, JPH::Quat rotation = JPH::Quat::sIdentity()) {
    const JPH::BodyCreationSettings body(shape.Create().Get(), JPH::RVec3(to_jolt(origin)), rotation,
                                         JPH::EMotionType::Static, 0);
    system_.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::DontActivate);
  }

  void add(const Solid& solid) {
    const auto column = [](const Vec3& axis) { return JPH::Vec4(to_jolt(axis / kMetresPerCm), 0); };
    const Axes& axes = solid.axes();
    const JPH::Quat rotation =
        JPH::Mat44(column(axes.x), column(axes.y), column(axes.z), JPH::Vec4(0, 0, 0, 1)).GetQuaternion();
    if (solid.kind() == Solid::Kind::kBox)
      return add(JPH::BoxShapeSettings(to_jolt(solid.extent())), solid.origin(), rotation);

    JPH::Array<JPH::Vec3> corners;
    for (const Vec3& corner : solid.corners()) corners.push_back(to_jolt(corner));
    add(JPH::ConvexHullShapeSettings(corners), solid.origin(), rotation);
  }

  // Jolt's sweeps see one side of a face. Taking Y up to Z up mirrors a mesh, and so turns its faces over.
  void add(const Mesh& mesh) {
    JPH::TriangleList faces;
    for (std::size_t face = 0; face < mesh.size(); ++face) {
      const auto [a, b, c] = mesh.corners(face);
      faces.emplace_back(to_jolt(a), to_jolt(c), to_jolt(b));
    }
    add(JPH::MeshShapeSettings(faces));
  }

  void add_character(const CharacterSetup& runner) {
    const Capsule body = runner.settings.capsule(Stance::kStanding);
    half_height_ = body.half_height;
    JPH::CharacterVirtualSettings settings;
    settings.mShape = new JPH::CapsuleShape(metres(body.axis_length() / 2), metres(body.radius));
    settings.mUp = JPH::Vec3::sAxisZ();
    settings.mMaxSlopeAngle = static_cast<float>(std::acos(runner.settings.walkable_floor_z));
    // Jolt's capsule lies along its own Y.
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), metres(body.axis_length() / 2));
    const JPH::Quat upright = JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), JPH::Vec3::sAxisZ());
    const JPH::RVec3 center(to_jolt(runner.spawn.pose.position + kUp * half_height_));
    character_ = new JPH::CharacterVirtual(&settings, center, upright, &system_);

    stairs_.mWalkStairsStepUp = to_jolt(kUp * runner.settings.max_step_height);
    stairs_.mStickToFloorStepDown = -stairs_.mWalkStairsStepUp;
  }

  JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
  JPH::ObjectVsBroadPhaseLayerFilter any_layer_;
  JPH::ObjectLayerPairFilter any_pair_;
  JPH::PhysicsSystem system_;
  JPH::TempAllocatorImpl scratch_{kScratchBytes};
  JPH::CharacterVirtual::ExtendedUpdateSettings stairs_;
  JPH::Ref<JPH::CharacterVirtual> character_;
  double half_height_ = 0;
};

void jolt_step(benchmark::State& timer, Course (*make_course)()) {
  const JoltLibrary library;
  const Course course = make_course();
  time_walker(timer, course, [&] { return std::make_unique<JoltWalker>(course); });
}

BENCHMARK_CAPTURE(jolt_step, arena, arena_course);
BENCHMARK_CAPTURE(jolt_step, mesh, mesh_course);

}  // namespace
}  // namespace lagbench::bench
