#include "sim/world/world.hpp"

#include <utility>

namespace lagbench {

World::World(const Level& level, Side side)
    : level_(level), side_(side), first_obstacle_(level.id_of_mesh(level.meshes().size())) {
  for (const Platform& platform : level.platforms())
    obstacles_.emplace_back(platform.box_in(frames_.emplace_back(platform.frame_at({}))));
  previous_frames_ = frames_;
  for (const Prop& prop : level.props()) obstacles_.emplace_back(prop.box);
  if (level.collision() == Collision::kBullet) bullet_ = std::make_unique<BulletCollider>(level, side);
}

void World::advance(Time platform_time, Time elapsed) {
  for (std::size_t i = 0; i < frames_.size(); ++i) {
    const Platform& platform = level_.platforms()[i];
    previous_frames_[i] = std::exchange(frames_[i], platform.frame_at(platform_time));
    obstacles_[i] = platform.box_in(frames_[i]);
  }

  const std::size_t own_props = side_ == Side::kServer ? level_.props().size() : 0;
  if (own_props > 0 || dynamics_) dynamics().step(platform_time, elapsed);
  for (std::size_t i = 0; i < own_props; ++i) obstacles_[first_prop() + i] = dynamics_->prop(i);
}

void World::place_prop(std::size_t number, const Vec3& origin, const Axes& axes) {
  obstacles_[first_prop() + number] = level_.props().at(number).box.placed(origin, axes);
}

void World::place_character(std::uint32_t number, const std::optional<Solid>& capsule) {
  obstacles_.resize(std::max(obstacles_.size(), first_character() + number + 1));
  obstacles_[first_character() + number] = capsule;
}

Dynamics& World::dynamics() {
  if (!dynamics_) dynamics_ = std::make_unique<Dynamics>(level_, side_);
  return *dynamics_;
}

std::optional<std::size_t> World::prop_of(SolidId id) const {
  if (id < first_obstacle_ + first_prop() || id >= first_obstacle_ + first_character()) return std::nullopt;
  return id - first_obstacle_ - first_prop();
}

Vec3 World::middle_of(SolidId id) const {
  if (id < level_.solids().size()) return level_.solids()[id].origin();
  if (id >= first_obstacle_) return obstacles_[id - first_obstacle_]->origin();
  const Bounds& bounds = level_.meshes()[id - level_.solids().size()].mesh->bounds();
  return (bounds.min + bounds.max) / 2;
}

}  // namespace lagbench
