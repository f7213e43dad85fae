#pragma once

#include <memory>
#include <vector>

#include "sim/netcode/match.hpp"
#include "sim/netcode/proxy.hpp"

namespace lagbench {

/// What the player of a listen server sees of the others. Their capsules stand still between the moves that arrive, and
/// only their pictures are smoothed.
class HostView {
 public:
  HostView(const Match& match, PlayerId host, World& world, const Observers& observers);

  /// Draws one character as the server has it now.
  void draw(const Tick& tick, PlayerId player, const Character& character);

 private:
  struct Seen {
    std::unique_ptr<Proxy> proxy;
    std::optional<Pose> latest;
  };

  const Match& match_;
  PlayerId host_;
  const Observers& observers_;
  NetcodeSettings settings_;
  std::vector<Seen> seen_;  ///< By player.
};

}  // namespace lagbench
