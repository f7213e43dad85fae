#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/scenario/condition.hpp"
#include "sim/netcode/match.hpp"

namespace lagbench {

/// One line of a player's script.
struct ScriptedInput {
  Time at{};
  std::optional<Time> every;
  std::optional<Time> until;
  std::optional<Vec3> move;
  std::optional<Vec3> stick;
  std::optional<double> yaw;
  std::optional<double> pitch;
  Actions press = 0;
  Actions release = 0;
  Actions tap = 0;
  Actions toggle = 0;
};

struct BotSettings {
  enum class Kind : std::uint8_t { kWander, kStrafe, kCircle, kPatrol };

  Kind kind = Kind::kWander;
  double strength = 1;
  Time period = 2s;
  double radius = 1000;
  double jump_chance = 0.2;
  std::vector<Vec3> points;
  double reach = 50;
};

struct LinkSetup {
  LinkProfile profile;
  std::vector<FateOverride> overrides;
};

struct Player {
  std::string name;
  std::string group;  ///< Its key in the file, which a crowd shares.
  double frame_rate = 60;
  std::optional<Time> phase;
  LinkSetup up;
  LinkSetup down;
  std::vector<ScriptedInput> inputs;
  std::optional<BotSettings> bot;
};

/// How far a metric may lie from its golden: whichever of the two allows more.
struct Tolerance {
  double relative = 0;
  double absolute = 0;
};

/// Everything that a run depends on, checked and ready.
struct Scenario {
  std::string name;  ///< The file's, without folder or extension.
  std::string variant;
  std::string description;
  std::uint64_t seed = 1;
  Time duration{};

  Match match;
  std::vector<Player> players;  ///< By PlayerId, like match.characters.

  std::vector<Condition> expect;
  std::map<std::string, Tolerance> gate;  ///< The metrics that the golden holds, by path.
  bool exact = false;

  std::vector<std::string> warnings;

  bool is_spectator(PlayerId player) const { return !match.characters[player]; }
  const Loadout& loadout(PlayerId player) const { return *match.characters[player].value().loadout; }
};

}  // namespace lagbench
