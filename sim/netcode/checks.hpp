#pragma once

#include <string_view>

#include "sim/movement/character.hpp"
#include "sim/netcode/records.hpp"

// How one peer's result of a move is held against the other's, whichever peer does it.

namespace lagbench {

/// Where a state puts the character, in the world as its peer has it now.
inline Whereabouts whereabouts_of(const Character& character, const State& state) {
  const Pose pose = character.loadout().model().pose(state);
  return {in_world(pose, character.context.world.peer()).position, pose.base, pose.position};
}

inline bool checks_position(const Loadout& loadout, Mode mode) {
  const Extension* custom = loadout.extension_of(mode);
  return custom == nullptr || custom->checks_position;
}

/// The first `checked` field that differs, counted from 1; or 0.
inline std::size_t first_wrong_field(const Loadout& loadout, const State& client, const State& server) {
  const std::vector<Field>& fields = loadout.fields();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].flags.checked && fields[i].differs(client, server)) return i + 1;
  }
  return 0;
}

/// Takes a field counted from 1, or 0 for the position.
inline std::string_view name_of_reason(const Loadout& loadout, std::size_t reason) {
  if (reason == 0) return "position";
  return loadout.fields().at(reason - 1).name;
}

}  // namespace lagbench
