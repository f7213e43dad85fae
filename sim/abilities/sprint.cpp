#include "sim/abilities/sprint.hpp"

#include "sim/movement/ability.hpp"
#include "sim/movement/active_move.hpp"

namespace lagbench::sprint {
namespace {

enum Settings : std::uint8_t { kSpeed };
enum Keys : std::uint8_t { kSprint };
enum Fields : std::uint8_t { kActive };

void before_move(Ability& ability, ActiveMove& active) {
  const bool sprinting = ability.is_held(kSprint, active.move.actions) && active.pose.stance == Stance::kStanding;
  ability.set(kActive, sprinting);
  active.pose.gait = sprinting ? Gait::kSprinting : Gait::kRunning;
  if (sprinting) active.settings.max_walk_speed = ability.setting(kSpeed);
}

}  // namespace

Extension extension() {
  return {.name = "sprint",
          .help = "Raises the top speed while its key is held and the character is standing.",
          .settings = {{.name = "speed",
                        .unit = "cm/s",
                        .most = 100'000,
                        .default_value = 900,
                        .help = "Top speed while sprinting."}},
          .actions = {"sprint"},
          .fields = {{"active", FieldType::kByte}},
          .active_field = kActive,
          .before_move = before_move};
}

}  // namespace lagbench::sprint
