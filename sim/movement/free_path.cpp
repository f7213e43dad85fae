#include "sim/movement/free_path.hpp"

namespace lagbench {
namespace {

constexpr int kMostFreeLegs = 4;

// Only a wall this near to upright, met by a motion this near to level, is stepped over.
constexpr double kMostWallNormalZ = 0.2;
constexpr double kMostStepPitch = 0.5;

std::optional<Vec3> step_over(const Mover& mover, const Vec3& feet, const Vec3& delta, const Hit& wall) {
  if (std::abs(wall.face_normal.z) >= kMostWallNormalZ || std::abs(unit(delta).z) >= kMostStepPitch ||
      !mover.may_step_on(wall))
    return std::nullopt;
  const Vec3 raised = mover.sweep(feet, kUp * mover.settings().max_step_height).end;
  const Sweep advanced = mover.sweep(raised, delta);
  if (advanced.hit) return std::nullopt;
  return mover.sweep(advanced.end, feet - raised).end;
}

}  // namespace

FreePath follow_freely(const Mover& mover, const Vec3& feet, const Vec3& wanted) {
  FreePath path{feet};
  Vec3 left = wanted;
  std::optional<Vec3> last_normal;
  for (int leg = 0; leg < kMostFreeLegs && dot(left, wanted) > 0; ++leg) {
    const Sweep sweep = mover.sweep(path.end, left);
    path = {sweep.end, path.achieved + left * sweep.share};
    if (!sweep.hit) break;
    left *= 1 - sweep.share;
    if (const std::optional<Vec3> over = step_over(mover, path.end, left, *sweep.hit))
      return {*over, path.achieved + left};

    const Vec3& normal = sweep.hit->normal;
    const Vec3 crease = unit(cross(last_normal.value_or(normal), normal));
    const Vec3 slid = along_plane(left, normal);
    left = !is_zero(crease) && dot(slid, last_normal.value_or(normal)) < 0 ? crease * dot(left, crease) : slid;
    last_normal = normal;
  }
  return path;
}

}  // namespace lagbench
