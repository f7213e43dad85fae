#include "sim/abilities/parts.hpp"

namespace lagbench {
namespace {

/// Keeps the character in a built-in mode while a key is held. It acts only as the key changes, so that it does not
/// fight an event that sets the mode.
Extension mode_key(const std::string& name, Mode mode, const std::string& help) {
  return {
      .name = name,
      .help = help,
      .actions = {name},
      .fields = {switch_field("held"), {"active", FieldType::kByte}},
      .active_field = 1,
      .update =
          [mode](Ability& ability, ActiveMove& active) {
            const bool is_held = ability.is_held(0, active.actions);
            if (is_held == ability.get<bool>(0)) return;
            ability.set(0, is_held);
            if (is_held || active.pose.mode == mode) active.set_mode(is_held ? mode : Mode::kFalling);
          },
      .after_move = [mode](Ability& ability,
                           ActiveMove& active) { ability.set(1, ability.get<bool>(0) && active.pose.mode == mode); }};
}

}  // namespace

Extension fly_ability() { return mode_key("fly", Mode::kFlying, "The mode flying, while its key is held."); }
Extension freeze_ability() {
  return mode_key("freeze", Mode::kNone, "The mode none, in which nothing moves it, while its key is held.");
}

}  // namespace lagbench
