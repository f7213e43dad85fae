#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/netcode/netcode.hpp"

namespace lagbench {

/// What all peers know before the first packet, as they would from having the same build of a game.
struct Match {
  std::shared_ptr<const Level> level;
  std::vector<std::optional<CharacterSetup>> characters;  ///< By player; a spectator has none.
  Netcode netcode;
  NetcodeSettings settings;
  ServerSettings server;
  Features features;

  Seat seat(PlayerId player, Character& character, const Observers& observers) const {
    return {player, characters.size(), character, settings, observers};
  }
};

}  // namespace lagbench
