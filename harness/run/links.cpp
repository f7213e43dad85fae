#include "harness/run/links.hpp"

namespace lagbench {

std::vector<LinkPair> make_links(const Scenario& scenario) {
  std::vector<LinkPair> links;
  for (const Player& player : scenario.players) {
    const Luck luck(scenario.seed, player.name);
    links.push_back({Link(random_fates(player.up.profile, luck.within(Purpose::kUplink)), player.up.overrides),
                     Link(random_fates(player.down.profile, luck.within(Purpose::kDownlink)), player.down.overrides)});
  }
  return links;
}

}  // namespace lagbench
