#pragma once

#include <string>

#include "sim/world/solid.hpp"

namespace lagbench {

/// What a character is surrounded by.
struct Medium {
  double gravity_z = -980;
  double terminal_velocity = 4000;
  double fluid_friction = 0.3;
  bool water = false;
};

/// A box that blocks nothing. It changes the medium, or, if it has a tag, only marks a place for abilities to find.
struct Volume {
  Solid box;
  Medium medium;
  int priority = 0;
  std::string tag;

  bool contains(const Vec3& point) const {
    const Vec3 local = box.axes().to_local(point - box.origin());
    return Bounds{-box.extent(), box.extent()}.contains({local, local});
  }
};

}  // namespace lagbench
