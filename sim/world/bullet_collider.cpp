#include "sim/world/bullet_collider.hpp"

#include <btBulletCollisionCommon.h>

#include "sim/world/bullet_types.hpp"

namespace lagbench {
namespace {

// Bullet's contacts are only this good, so a point this near a face is on it and a shallower overlap is none.
constexpr double kBulletSlack = 0.02;

// Bullet reports a capsule that slides along a wall it touches as blocked: its normals are off by up to this much.
constexpr double kNormalNoise = 1e-4;

// One contact is alive at a time, and the default pools take megabytes.
constexpr int kPoolSize = 16;

btTransform transform_of(const Capsule& capsule, const Vec3& feet) {
  return btTransform(btMatrix3x3::getIdentity(), to_bullet(feet + kUp * capsule.half_height));
}

/// Makes one of Bullet's callbacks see only the shapes that stop a character.
template <class Callback>
class Filtered : public Callback {
 public:
  Filtered(const Level& level, Side side, Channels channels) : level_(level), side_(side), channels_(channels) {}

  bool needsCollision(btBroadphaseProxy* proxy) const override {
    const auto id = static_cast<SolidId>(static_cast<const btCollisionObject*>(proxy->m_clientObject)->getUserIndex());
    return level_.traits(id).stops(side_, channels_);
  }

 private:
  const Level& level_;
  Side side_;
  Channels channels_;
};

class HitCollector : public Filtered<btCollisionWorld::ConvexResultCallback> {
 public:
  HitCollector(const Level& level, Side side, Channels channels, const Vec3& delta, std::vector<Hit>& hits)
      : Filtered(level, side, channels), level_(level), delta_(delta), hits_(hits) {}

  btScalar addSingleResult(btCollisionWorld::LocalConvexResult& result, bool /*normal_in_world*/) override {
    const auto id = static_cast<SolidId>(result.m_hitCollisionObject->getUserIndex());
    const Vec3 normal = from_bullet(result.m_hitNormalLocal);
    const Vec3 point = from_bullet(result.m_hitPointLocal);
    if (dot(normal, unit(delta_)) < -kNormalNoise) {
      Hit& hit = hits_.emplace_back(Hit{result.m_hitFraction, point, normal, {}, id});
      if (id < level_.solids().size()) {
        hit.face_normal = level_.solids()[id].face_normal(point, normal, delta_, kBulletSlack);
      } else {
        hit.triangle = Mesh::face_of(result.m_localShapeInfo->m_shapePart, result.m_localShapeInfo->m_triangleIndex);
        hit.face_normal =
            Triangle(level_.meshes()[id - level_.solids().size()].mesh->corners(hit.triangle)).face_normal(normal);
      }
    }
    return m_closestHitFraction;
  }

 private:
  const Level& level_;
  Vec3 delta_;
  std::vector<Hit>& hits_;
};

class OverlapCollector : public Filtered<btCollisionWorld::ContactResultCallback> {
 public:
  OverlapCollector(const Level& level, Side side, Channels channels, const btCollisionObject& probe)
      : Filtered(level, side, channels), probe_(probe) {}

  btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* a, int /*part_a*/, int /*index_a*/,
                           const btCollisionObjectWrapper* b, int /*part_b*/, int /*index_b*/) override {
    const bool probe_is_a = a->getCollisionObject() == &probe_;
    const Overlap overlap{-point.getDistance(), from_bullet(point.m_normalWorldOnB) * (probe_is_a ? 1 : -1),
                          static_cast<SolidId>((probe_is_a ? b : a)->getCollisionObject()->getUserIndex())};
    if (overlap.depth > kBulletSlack && (!deepest_ || is_deeper(overlap, *deepest_))) deepest_ = overlap;
    return 0;
  }

  const std::optional<Overlap>& deepest() const { return deepest_; }

 private:
  const btCollisionObject& probe_;
  std::optional<Overlap> deepest_;
};

}  // namespace

// In the order of construction: the world, destroyed first, still reads its objects.
struct BulletCollider::Scene {
  std::vector<std::unique_ptr<btCollisionShape>> shapes;
  std::vector<std::unique_ptr<btCollisionObject>> objects;
  btDefaultCollisionConfiguration configuration{pools_of(kPoolSize)};
  btCollisionDispatcher dispatcher{&configuration};
  btNullPairCache no_pairs;
  btDbvtBroadphase broadphase{&no_pairs};
  btCollisionWorld world{&dispatcher, &broadphase, &configuration};
};

BulletCollider::BulletCollider(const Level& level, Side side)
    : level_(level), side_(side), scene_(std::make_unique<Scene>()) {
  const auto add = [&](btCollisionShape& shape, const btTransform& place) {
    btCollisionObject& object = *scene_->objects.emplace_back(std::make_unique<btCollisionObject>());
    object.setCollisionShape(&shape);
    object.setWorldTransform(place);
    object.setUserIndex(static_cast<int>(scene_->objects.size() - 1));
    scene_->world.addCollisionObject(&object);
  };
  for (const Solid& solid : level.solids()) {
    btCollisionShape& shape = *scene_->shapes.emplace_back(shape_of(solid));
    shape.setMargin(0);  // A margin rounds the edges off.
    add(shape, transform_of(solid));
  }
  for (const PlacedMesh& placed : level.meshes()) add(placed.mesh->bullet_shape(), btTransform::getIdentity());
}

BulletCollider::~BulletCollider() = default;

void BulletCollider::sweep(Channels channels, const Capsule& capsule, const Vec3& feet, const Vec3& delta,
                           std::vector<Hit>& hits) {
  const btCapsuleShapeZ shape(capsule.radius, capsule.axis_length());
  HitCollector collector(level_, side_, channels, delta, hits);
  scene_->world.convexSweepTest(&shape, transform_of(capsule, feet), transform_of(capsule, feet + delta), collector);
}

std::optional<Overlap> BulletCollider::deepest_overlap(Channels channels, const Capsule& capsule, const Vec3& feet) {
  btCapsuleShapeZ shape(capsule.radius, capsule.axis_length());
  btCollisionObject probe;
  probe.setCollisionShape(&shape);
  probe.setWorldTransform(transform_of(capsule, feet));
  OverlapCollector collector(level_, side_, channels, probe);
  scene_->world.contactTest(&probe, collector);
  return collector.deepest();
}

}  // namespace lagbench
