#include "tests/support/story.hpp"

namespace lagbench {
namespace {

std::string wall_of(const std::string& height, const std::string& more = "") {
  return "level: {shapes: [{type: box, min: [300, -900, 0], max: [9000, 900, " + height + "]}" + more + "]}\n";
}

TEST(Dash, CoversSpeedTimesDurationAndThenWaitsForItsCooldown) {
  for (const std::string fps : {"30", "100", "240"}) {
    // With no top speed it stops dead at the end.
    const Story story("[{at: 1s, tap: dash}, {at: 1.9s, tap: dash}]",
                      "movement: {max_walk_speed: 0}\nabilities: {dash: {duration: 215ms}}",
                      {"players.hero={yaw: 90, frame_rate: " + fps + "}"});
    EXPECT_NEAR(story["motion.final_y"], 2000 * 0.215, 0.01) << fps;
  }
  EXPECT_EQ(Story("[{at: 0s, press: dash}]", "abilities: {dash: {cooldown: 2s}}")["abilities.dash.activations"], 5);
}

TEST(Abilities, AppliedAfterTheMoveActOneMoveLater) {
  const auto speeds = [](const std::string& apply) {
    const Story story("[{at: 1s, tap: dash}]", "abilities: {dash: {apply: " + apply + "}}");
    return std::pair(std::lround(story.speed_at(1010ms)), std::lround(story.speed_at(1020ms)));
  };
  EXPECT_EQ(speeds("before"), std::pair(2000L, 2000L));
  EXPECT_EQ(speeds("after"), std::pair(0L, 2000L));
}

TEST(Stamina, DrainsLowersTheTopSpeedAndRecovers) {
  const Story story("[{at: 0s, move: [1, 0], press: sprint}, {at: 5s, release: sprint}, {at: 7s, press: sprint}]",
                    "abilities: {stamina: {}}");
  EXPECT_NEAR(story.speed_at(2s), 900, 1e-6);
  // At 3 s a quarter is left, which is half-way down from 900 to 300. It brakes only once it is 0.5% over.
  EXPECT_NEAR(story.speed_at(3s), 600, 6.1);
  EXPECT_NEAR(story.speed_at(5s), 300, 1.6);
  EXPECT_NEAR(story.speed_at(7s), 300 + 300 * 30 / 50.0, 1);
}

TEST(Slide, CoastsFromItsBoostedSpeedToItsExitSpeed) {
  const Story story("[{at: 0s, move: [1, 0], press: sprint}, {at: 1s, press: crouch}]", "abilities: {slide: {}}");
  EXPECT_NEAR(story["motion.mode_s.slide"], (1100 - 300) / 600.0, 0.011);
  EXPECT_NEAR(story.speed_at(2s), 500, 1e-6);
  EXPECT_EQ(story["abilities.slide.activations"], 1);
  EXPECT_EQ(Story("[{at: 0s, move: [0.5, 0]}, {at: 1s, press: slide}]")["abilities.slide.activations"], 0);
}

TEST(Slide, IsPulledDownASlope) {
  const Story story("[{at: 0s, move: [1, 0]}, {at: 1s, press: slide}]",
                    "level: {shapes: [{type: ramp, from: [0, 0, 3000], to: [4000, 0, 0], width: 900}]}",
                    {"players.hero.spawn=[100, 0, 2925]"});
  EXPECT_NEAR(story.speed_at(2s), 800 + 980 * 0.6 * 0.8 - 600, 1e-6);
}

TEST(Parachute, EasesAFallToItsDescentSpeed) {
  const Story story("[{at: 2s, tap: parachute}]", "abilities: {parachute: {descent_speed: 490, open_time: 1ms}}",
                    {"players.hero.spawn=[0, 0, 9000]"});
  // After the first move its drag is 980 / 490 a second.
  EXPECT_NEAR(story.speed_at(3010ms), 490 + (1969.8 - 490) / std::pow(1.02, 100), 0.01);
  EXPECT_NEAR(story.speed_at(10s), 490, 0.01);
  EXPECT_EQ(Story("[{at: 1s, tap: parachute}]")["abilities.parachute.activations"], 0);
}

const std::string kLadder = ", {type: ladder, min: [290, -40, 0], max: [300, 40, 400]}";

TEST(Ladder, IsClimbedAtItsSpeedAndLeftAtTheTop) {
  const Story story("[{at: 0s, move: [1, 0]}]", wall_of("400", kLadder));
  EXPECT_EQ(story.at(1s).velocity, (Vec3{0, 0, 200}));
  EXPECT_NEAR(story["motion.mode_s.ladder"], 398 / 200.0, 0.02);
  EXPECT_NEAR(story["motion.final_z"], 402.15, 0.26);
}

TEST(Ladder, IsLeftAtTheBottomOrByAJump) {
  const Story down("[{at: 0s, move: [1, 0]}, {at: 1.5s, move: [-1, 0]}]", wall_of("400", kLadder));
  EXPECT_EQ(down["motion.mode_s.falling"], 0);
  EXPECT_LT(down["motion.final_x"], 0);
  const Story jumped("[{at: 0s, move: [1, 0]}, {at: 1.5s, tap: jump, move: [0, 0]}]", wall_of("400", kLadder));
  EXPECT_TRUE(is_near(jumped.at(1510ms).velocity, {-210, 0, 420 - 9.8}, 1e-6));
}

TEST(Climb, GoesUpAndAlongAWallUntilItsGripRunsOut) {
  const Story story("[{at: 0s, move: [1, 0]}, {at: 1s, press: climb}, {at: 2s, move: [0, 1]}]",
                    wall_of("900") + "abilities: {climb: {max_time: 3s}}");
  EXPECT_TRUE(is_near(story.at(4s).position - story.at(1s).position, {0, 300, 150}, 0.01));
  EXPECT_EQ(story["motion.mode_s.climb"], 3);
  EXPECT_NEAR(story["motion.final_z"], 2.15, 0.01);
}

TEST(Mantle, TakesLedgesWithinItsRangeInTheirTime) {
  const auto mantle_time = [](const std::string& height, const std::string& more = "") {
    const Story story("[{at: 0s, move: [1, 0]}, {at: 0.55s, tap: mantle}]", wall_of(height, more));
    const double time = story["motion.mode_s.mantle"];
    if (time > 0) {
      EXPECT_NEAR(story["motion.final_z"], std::stod(height) + 2.15, 0.01);
    }
    return time;
  };
  EXPECT_EQ(mantle_time("48"), 0);
  EXPECT_NEAR(mantle_time("50"), 0.5, 0.011);
  EXPECT_NEAR(mantle_time("250"), 1, 0.011);
  EXPECT_EQ(mantle_time("252"), 0);
  EXPECT_EQ(mantle_time("100", ", {type: box, min: [300, -900, 200], max: [900, 900, 900]}"), 0)
      << "there is no headroom";
  EXPECT_NEAR(mantle_time("100", ", {type: box, min: [-900, -900, 300], max: [900, 900, 900]}"), 0.5, 0.011)
      << "there is enough";
}

}  // namespace
}  // namespace lagbench
