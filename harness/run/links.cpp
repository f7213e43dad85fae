#include "harness/run/links.hpp"

namespace lagbench {

LinkPair make_links(const Player& player, std::uint64_t seed) {
  const Luck luck(seed, player.name);
  return {Link(scheduled_fates(player.up, luck.within(Purpose::kUplink)), player.up.overrides),
          Link(scheduled_fates(player.down, luck.within(Purpose::kDownlink)), player.down.overrides)};
}

std::vector<LinkPair> make_links(const Scenario& scenario) {
  std::vector<LinkPair> links;
  for (const Player& player : scenario.players) links.push_back(make_links(player, scenario.seed));
  return links;
}

}  // namespace lagbench
