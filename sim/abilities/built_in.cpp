#include "sim/abilities/built_in.hpp"

// Declares an ability's function and calls it, so that an ability needs no header.
#define LAGBENCH_ADD_ABILITY(function) \
  extern Extension function();         \
  all.push_back((function)())

namespace lagbench {

// Their hooks run in this order, and their bits and bytes follow it. Add a new one at the end.
std::vector<Extension> built_in_abilities() {
  std::vector<Extension> all;
  LAGBENCH_ADD_ABILITY(sprint_ability);
  LAGBENCH_ADD_ABILITY(gait_ability);
  LAGBENCH_ADD_ABILITY(stamina_ability);
  LAGBENCH_ADD_ABILITY(dash_ability);
  LAGBENCH_ADD_ABILITY(slide_ability);
  LAGBENCH_ADD_ABILITY(parachute_ability);
  LAGBENCH_ADD_ABILITY(ladder_ability);
  LAGBENCH_ADD_ABILITY(climb_ability);
  LAGBENCH_ADD_ABILITY(mantle_ability);
  LAGBENCH_ADD_ABILITY(fly_ability);
  LAGBENCH_ADD_ABILITY(freeze_ability);
  LAGBENCH_ADD_ABILITY(ragdoll_ability);
  return all;
}

}  // namespace lagbench
