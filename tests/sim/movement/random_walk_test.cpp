#include <array>

#include "sim/abilities/built_in.hpp"
#include "sim/movement/ability.hpp"
#include "sim/movement/active_move.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/walker.hpp"

namespace lagbench {
namespace {

constexpr std::array<double, 6> kFrameRates{8, 30, 60, 144, 240, 1000};

WalkerSetup wanderer(std::uint64_t seed) {
  return {.solids = cluttered_room(seed),
          .settings = built_in_movement_presets().at(seed / kFrameRates.size() % 2).settings,
          .fps = kFrameRates.at(seed % kFrameRates.size())};
}

void expect_clean_walks(Collision collision, std::uint64_t seeds, double slack) {
  double climbed = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    WalkerSetup setup = wanderer(seed);
    setup.collision = collision;
    Walker walker(setup);
    for (int frame = 0; frame < 30 * setup.fps; ++frame) {
      walker.frame(restless_input(seed, frame / setup.fps));
      ASSERT_LE(walker.penetration(), slack) << "seed " << seed << ", frame " << frame << ", at " << walker.feet();
      ASSERT_LT(std::max(std::abs(walker.feet().x), std::abs(walker.feet().y)), 900) << "seed " << seed;
      if (walker.is_walking()) climbed = std::max(climbed, walker.feet().z);
    }
  }
  EXPECT_GT(climbed, 150) << "the walks must have met the clutter";
}

TEST(RandomWalk, NeverEndsAMoveInsideGeometryOrUnderTheFloor) { expect_clean_walks(Collision::kExact, 240, 1e-6); }
TEST(RandomWalk, NorOnBulletBeyondItsAccuracy) { expect_clean_walks(Collision::kBullet, 24, 0.2); }

TEST(RandomWalk, AllocatesNothing) {
  Walker walker(wanderer(2));
  const std::uint64_t before = allocations_so_far();
  for (int frame = 0; frame < 10'000; ++frame) walker.frame(restless_input(2, frame / 60.0));
  EXPECT_EQ(allocations_so_far(), before);
}

/// Runs stretches of a random walk twice, and returns the first field that differs the second time.
std::string first_replay_difference(std::uint64_t seed, const std::vector<Extension>& extensions) {
  WalkerSetup setup = wanderer(seed);
  setup.extensions = extensions;
  Walker walker(setup);
  Character& character = walker.character();
  const Actions ability_key = character.loadout().abilities().front().actions();

  for (int stretch = 0; stretch < 40; ++stretch) {
    const State start = character.state;
    std::vector<std::pair<Move, State>> history;
    for (int frame = 0; frame < 50; ++frame) {
      Input input = restless_input(seed, (stretch * 50 + frame) / setup.fps);
      input.actions |= frame > 30 ? ability_key : 0;
      const Move move = walker.frame(input);
      history.emplace_back(move, character.state);
    }
    character.rewind(start);
    for (const std::pair<Move, State>& past : history) {
      character.step(past.first);
      if (const Field* field = first_difference(character.loadout().fields(), character.state, past.second))
        return field->name;
    }
  }
  return "";
}

TEST(Replay, GivesTheSameStateBitForBit) {
  for (std::uint64_t seed = 0; seed < 24; ++seed)
    EXPECT_EQ(first_replay_difference(seed, {built_in_abilities().front()}), "");
}

/// Slows the character a little more with each move.
Extension fatigue(FieldFlags flags) {
  return {.name = "fatigue",
          .fields = {{"moves", FieldType::kInteger, flags}},
          .before_move = [](Ability& ability, ActiveMove& active) {
            ability.set(0, ability.get<std::int32_t>(0) + 1);
            active.settings.max_walk_speed -= 1e-9 * ability.get<std::int32_t>(0);
          }};
}

TEST(Replay, ShowsUpAFieldThatIsNotSaved) {
  EXPECT_EQ(first_replay_difference(2, {fatigue({.saved = true})}), "");
  EXPECT_EQ(first_replay_difference(2, {fatigue({.saved = false})}), "fatigue.moves");
}

TEST(Replay, ShowsUpStateThatIsHiddenInAHook) {
  int hidden = 0;
  const Extension cheat{.name = "cheat", .before_move = [&](Ability&, ActiveMove& active) {
                          active.settings.max_walk_speed -= 1e-9 * ++hidden;
                        }};
  EXPECT_EQ(first_replay_difference(2, {cheat}), "position");
}

}  // namespace
}  // namespace lagbench
