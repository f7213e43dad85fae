#include <fmt/core.h>

#include "sim/abilities/built_in.hpp"
#include "sim/core/luck.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/play.hpp"
#include "tests/support/walker.hpp"

namespace lagbench {
namespace {

/// Bots that press every key at odd times, among everything that an ability looks for.
const std::string kPlayground = R"(
duration: 60s
level:
  shapes:
    - {type: box, min: [300, -600, 0], max: [600, 0, 140]}
    - {type: box, min: [300, 0, 0], max: [600, 600, 400]}
    - {type: ladder, min: [290, 50, 0], max: [300, 550, 400]}
    - {type: water, min: [-900, -900, 0], max: [-300, 900, 300]}
    - {type: ramp, from: [0, 300, 0], to: [0, 700, 200], width: 400}
    - {type: box, center: [0, -400, 60], size: [300, 200, 100], rotation: {yaw: 20, pitch: 30}, standable: false}
abilities: {slide: {}, stamina: {}}
root_motion: {leap: {type: jump, offset: [300, 0, 0], height: 150, duration: 600ms, local: true}}
players:
  bots:
    count: 4
    bot: {kind: wander, radius: 300, period: 1s}
    inputs:
      - {at: 0.3s, toggle: sprint, every: 2.3s}
      - {at: 1s, toggle: crouch, every: 1.7s}
      - {at: 1s, tap: dash, every: 5.1s}
      - {at: 0s, tap: mantle, every: 0.37s}
      - {at: 0s, toggle: climb, every: 3.1s}
      - {at: 0s, tap: parachute, every: 1.9s}
      - {at: 2s, tap: leap, every: 7.3s}
      - {at: 9s, press: fly, every: 13s}
      - {at: 10s, release: fly, every: 13s}
      - {at: 5s, tap: freeze, every: 11s}
)";

const std::vector<std::string> kInPlayground{"stamina", "dash",   "slide", "parachute", "ladder",
                                             "climb",   "mantle", "fly",   "freeze"};

/// Also fails the test if any move ends inside the level.
Played play_in_playground(const Sets& sets) {
  const Scenario scenario = load_text(kPlayground, sets);
  double deepest = 0;
  Observers observers;
  observers.on<MoveRun>([&](const MoveRun& move) {
    const Capsule capsule = scenario.match.characters[move.player].value().settings.capsule(move.to.stance);
    for (const Solid& solid : scenario.match.level->solids())
      deepest = std::max(deepest, -solid.separation(capsule, move.to.position).gap);
  });
  Played played{run(scenario, built_ins(), observers)};
  EXPECT_LE(deepest, 1e-6) << testing::PrintToString(sets);
  return played;
}

TEST(AllAbilities, ArePredictedExactlyTogetherBeforeOrAfterTheMove) {
  std::map<std::string, double> used;
  for (int seed = 0; seed < 24; ++seed) {
    Sets sets{fmt::format("seed={}", seed), fmt::format("players.bots.frame_rate={}", seed % 2 == 0 ? 30 : 240),
              fmt::format("network.rtt={}ms", seed % 3 * 500), seed % 4 < 2 ? "movement=engine" : "movement=als"};
    for (const std::string& name : kInPlayground)
      sets.push_back(fmt::format("abilities.{}.apply={}", name, seed < 12 ? "before" : "after"));
    const Played played = play_in_playground(sets);
    EXPECT_EQ(played["corrections.detected"], 0) << seed;
    EXPECT_LT(played["desync.max_cm"], 0.02) << seed;
    for (const std::string& name : kInPlayground) used[name] += played["abilities." + name + ".active_s"];
  }
  for (const auto& [name, seconds_used] : used) EXPECT_GT(seconds_used, 1) << name;
}

TEST(AllAbilities, ConvergeAfterLossesUnderEverySyncMode) {
  for (const char* sync : {"predicted", "rpc", "server-first", "client-only"}) {
    for (int seed = 0; seed < 6; ++seed) {
      Sets sets{fmt::format("seed={}", seed), "network={preset: unreal-average, loss: 10%, loss_burst: 4}",
                "events=[{at: 35s, do: deliver, for: 1min}]"};
      for (const std::string& name : kInPlayground) sets.push_back(fmt::format("abilities.{}.sync={}", name, sync));
      for (int line = 0; line < 10; ++line) sets.push_back(fmt::format("players.bots.inputs.{}.until=30s", line));
      sets.emplace_back(
          "players.bots.inputs.1={at: 30s, until: 31s, move: [0, 0], release: [crouch, sprint, climb, fly], toggle: "
          "[]}");
      const Played played = play_in_playground(sets);
      EXPECT_GT(played["corrections.applied"], 20);
      EXPECT_LE(played["desync.final_cm"], 5) << sync << " " << seed << ": a swimmer may still be drifting";
    }
  }
}

TEST(AllAbilities, ReplayBitForBitAndAllocateNothing) {
  std::vector<Extension> abilities = built_in_abilities();
  abilities.erase(abilities.begin());  // gait has the sprint key too.
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Walker walker({.solids = cluttered_room(seed), .extensions = abilities});
    Character& character = walker.character();
    const Luck luck(seed, "keys");
    const std::uint64_t allocations = allocations_so_far();
    for (int frame = 0; frame < 5000; ++frame) {
      Input input = restless_input(seed, frame / 60.0);
      for (std::uint32_t bit = 2; bit < character.loadout().action_names().size(); ++bit) {
        input.actions |= luck.uniform(Purpose::kLoss, frame / 40, bit) < 0.15 ? 1U << bit : 0;
      }
      const State before = character.state;
      const Move move = walker.frame(input);
      const State after = character.state;
      character.rewind(before);
      character.replay(move);
      ASSERT_TRUE(first_difference(character.loadout().fields(), after, character.state) == nullptr);
      ASSERT_LE(walker.penetration(), 1e-6) << seed << " " << frame;
    }
    EXPECT_EQ(allocations_so_far(), allocations);
  }
}

}  // namespace
}  // namespace lagbench
