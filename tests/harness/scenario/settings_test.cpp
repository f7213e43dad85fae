#include <fmt/core.h>
#include <gtest/gtest.h>

#include <set>

#include "harness/scenario/values.hpp"
#include "tests/support/play.hpp"

namespace lagbench {
namespace {

// Meets everything that a movement or netcode setting could bear on: ledges, slopes, a low roof, losses and a viewer.
const std::string kObstacleCourse = R"(
duration: 60s
network: {delay: 60ms, jitter: 20ms, loss: 10%, loss_burst: 5}
movement: {use_separate_braking_friction: true, braking_friction: 3, jump_max_hold_time: 100ms}
abilities: {sprint: {sync: client-only}}
level:
  shapes:
    - {type: ramp, from: [100, 0, 0], to: [300, 0, 150], width: 900}
    - {type: box, min: [300, -450, 0], max: [500, 450, 150]}
    - {type: box, min: [-600, -600, 0], max: [-200, 0, 40]}
    - {type: box, min: [-600, 100, 100], max: [-100, 600, 120]}
players:
  bots:
    count: 4
    frame_rate: 144
    bot: {kind: wander, radius: 400, jump_chance: 50%}
    inputs: [{at: 1s, toggle: crouch, every: 3.1s}, {at: 2s, toggle: sprint, every: 4.3s}, {at: 3s, toggle: jump, every: 0.7s, until: 9s}, {at: 9s, release: jump}]
  diver: {spawn: [0, 2000, 12000], inputs: [{at: 0s, move: [0.01, 0]}]}
events: [{at: 20s, do: outage, direction: up, for: 2s}]
)";

/// Values that differ from the default, and lie on both sides of it.
std::vector<std::string> other_values(const Form& key) {
  if (key.type == Form::Type::kFlag) return {"true", "false"};
  if (key.type == Form::Type::kChoice) return key.choices;
  return {scalar_text(key.least, key), scalar_text(key.most, key),
          scalar_text(std::ceil(key.least + (key.most - key.least) / 50), key)};
}

bool changes_the_run(const std::string& assignment, const std::string& usual_digest) {
  try {
    return play(kObstacleCourse, {assignment}).digest != usual_digest;
  } catch (const InputError&) {
    return false;
  }
}

TEST(Settings, EachOneHasAnEffect) {
  const std::string usual = play(kObstacleCourse).digest;
  const Form scenario = scenario_form(built_ins());
  // One model of a kind leaves no choice, the course overrides all of a network preset, and no walk ends in a wall.
  const std::set<std::string> exempt{"movement.model", "netcode.model", "network.preset",
                                     "movement.max_depenetration_with_geometry"};

  for (const char* section : {"movement", "netcode", "server", "network"}) {
    for (const Form& key : scenario.find(section)->parts) {
      const std::string path = joined_path(section, key.name);
      if (key.type == Form::Type::kMap || exempt.contains(path)) continue;
      EXPECT_TRUE(std::ranges::any_of(other_values(key), [&](const std::string& value) {
        return changes_the_run(fmt::format("{}={}", path, value), usual);
      })) << path;
    }
  }
}

}  // namespace
}  // namespace lagbench
