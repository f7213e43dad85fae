#pragma once

#include <optional>

#include "sim/movement/character.hpp"
#include "sim/netcode/smoothing.hpp"

namespace lagbench {

/// Another player's character as one client shows it: the newest snapshot, carried on and smoothed.
class Proxy {
 public:
  struct Picture {
    Pose pose;
    bool teleported = false;
  };

  Proxy(const CharacterSetup& setup, World& world, const NetcodeSettings& settings);

  void take(const Pose& replicated, WireTime server_time);

  /// Moves on by one frame and returns the pose to draw, or nothing before the first snapshot.
  std::optional<Picture> advance(const Tick& frame);

 private:
  Context context_;
  ProxySmoother smoother_;
  SmoothAnchor anchor_;
  std::optional<Pose> capsule_;
  bool teleported_ = false;
};

}  // namespace lagbench
