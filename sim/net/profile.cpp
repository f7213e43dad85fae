#include "sim/net/profile.hpp"

namespace lagbench {

std::vector<NetworkPreset> built_in_network_presets() {
  const LinkProfile average{.delay = 45ms, .jitter = 15ms, .loss = 0.01};
  const LinkProfile bad{.delay = 150ms, .jitter = 50ms, .loss = 0.05};
  return {{"perfect", "No delay and no loss.", {}, {}},
          {"unreal-average", "30 to 60 ms and 1% loss each way, as in Unreal's emulation profile Average.", average,
           average},
          {"unreal-bad", "100 to 200 ms and 5% loss each way, as in Unreal's emulation profile Bad.", bad, bad}};
}

}  // namespace lagbench
