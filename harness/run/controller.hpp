#pragma once

#include <optional>

#include "harness/run/bot.hpp"
#include "harness/run/navigator.hpp"
#include "sim/core/event_queue.hpp"

namespace lagbench {

/// Stands in for a player's hands: its script, and its bot until the script steers.
class Controller {
 public:
  Controller(const Player& player, const Luck& luck, const Pose& spawn);

  /// The input for the frame at `now`, given the player's own copy of its character.
  Input poll(Time now, const Character& character);

 private:
  /// Returns what acts in this frame alone.
  Input play_script(Time now);
  void apply(const ScriptedInput& line);
  void steer(Time now, const Vec3& position, Input& once);

  const std::vector<ScriptedInput>& script_;
  EventQueue<std::size_t> due_;
  std::optional<Bot> bot_;
  std::optional<Navigator> navigator_;
  Input held_;
  bool script_has_looked_ = false;
};

}  // namespace lagbench
