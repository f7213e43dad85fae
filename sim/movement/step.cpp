#include "sim/movement/step.hpp"

#include "sim/movement/ability.hpp"
#include "sim/movement/crouching.hpp"
#include "sim/movement/falling.hpp"
#include "sim/movement/jumping.hpp"
#include "sim/movement/turning.hpp"
#include "sim/movement/walking.hpp"

namespace lagbench {
namespace {

void leave_geometry(ActiveMove& active) {
  Vec3& feet = active.pose.position;
  const Mover mover = active.mover();
  // A correction carries no stance. Pushed out from under a ceiling that the server is crouched beneath, the owner
  // would be corrected back there for ever.
  if (mover.fits(feet) || duck_into_room(active)) return;
  feet =
      mover.world().depenetrate(mover.capsule(), feet, active.settings.max_depenetration_with_geometry).value_or(feet);
}

void run_custom_mode(ActiveMove& active) {
  const AbilitySlot& owner = active.context.loadout.owner_of(active.pose.mode);
  Ability ability(owner, active.state, active.context);
  owner.extension.move(ability, active, active.take_rest());
}

void run_physics(ActiveMove& active) {
  while (active.has_time_left()) {
    switch (active.pose.mode) {
      case Mode::kWalking: walk(active, active.take_sub_step()); break;
      case Mode::kFalling: fall(active, active.take_sub_step()); break;
      default: run_custom_mode(active);
    }
  }
}

}  // namespace

void step(State& state, const Move& move, Context& context) {
  ActiveMove active(state, move, context);
  leave_geometry(active);
  apply_jump_input(active);
  update_stance(active);
  call_hooks(&Extension::before_move, state, context, active);
  run_physics(active);
  turn(active);
  call_hooks(&Extension::after_move, state, context, active);
}

}  // namespace lagbench
