#include "harness/registry.hpp"

#include "harness/metrics/meters.hpp"
#include "sim/abilities/built_in.hpp"
#include "sim/netcode/timestamped/timestamped.hpp"

namespace lagbench {

Registry built_in_registry() {
  return {.models = {{"character", character_model()}},
          .movement_presets = built_in_movement_presets(),
          .extensions = built_in_abilities(),
          .netcodes = {timestamped::netcode()},
          .networks = built_in_network_presets(),
          .meters = built_in_meters()};
}

}  // namespace lagbench
