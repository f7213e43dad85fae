#pragma once

// An entry of `events` as it was written. Internal to the loader.

#include "harness/scenario/keys.hpp"

namespace lagbench {

struct Event {
  enum class Kind : std::uint8_t {
    kOutage,
    kDrop,
    kDeliver,
    kLaunch,
    kImpulse,
    kForce,
    kVelocity,
    kTeleport,
    kMoveTo,
    kSet,
    kMode,
    kIgnoreInput,
    kRootMotion,
  };
  enum class Way : std::uint8_t { kBoth, kUpOnly, kDownOnly };
  enum class Sides : std::uint8_t { kServer, kClient, kBoth };

  const Node* node = nullptr;
  Time at{};
  Kind kind = Kind::kOutage;
  std::optional<Time> lasts;

  Way way = Way::kBoth;
  int count = 1;
  std::optional<Time> delay;
  int copies = 1;

  Sides sides = Sides::kServer;
  std::optional<Vec3> velocity;
  std::optional<Vec3> impulse;
  Vec3 force;
  bool override_xy = false;
  bool override_z = false;
  bool add = false;
  std::optional<Vec3> to;
  std::optional<Vec3> by;
  bool local = false;
  bool sweep = false;
  Mode mode = Mode::kWalking;

  bool is_of_link() const { return kind <= Kind::kDeliver; }
};

/// Turns the events that act on characters into interventions. It takes them in order of time, because each `set`
/// builds on those before it.
class InterventionPlanner {
 public:
  InterventionPlanner(const Registry& registry, Scenario& scenario);
  void add(const Event& event, PlayerId player);

 private:
  void add_on(const Event& event, PlayerId player, Role side);
  std::vector<Intervention> changes_of(const Node& set, PlayerId player, Role side);

  const Registry& registry_;
  Scenario& scenario_;
  std::map<std::pair<PlayerId, Role>, Movement> settings_;
};

}  // namespace lagbench
