#include "tests/support/story.hpp"

namespace lagbench {
namespace {

Story als(const std::string& inputs, const Sets& sets = {}) { return Story(inputs, "movement: als", sets); }

TEST(Gait, EachKeyGivesItsSpeedAndActualGait) {
  const std::vector<std::tuple<std::string, double, Gait>> cases{{"[]", 375, Gait::kRunning},
                                                                 {"[walk]", 175, Gait::kWalking},
                                                                 {"[sprint]", 650, Gait::kSprinting},
                                                                 {"[walk, aim]", 165, Gait::kWalking},
                                                                 {"[sprint, aim]", 375, Gait::kRunning},
                                                                 {"[crouch]", 200, Gait::kRunning},
                                                                 {"[crouch, walk]", 150, Gait::kWalking},
                                                                 {"[crouch, sprint]", 200, Gait::kRunning}};
  for (const auto& [keys, speed, gait] : cases) {
    const Pose pose = als("[{at: 0s, move: [1, 0], press: " + keys + "}]").at(3s);
    EXPECT_NEAR(length(pose.velocity), speed, 1e-6) << keys;
    EXPECT_EQ(pose.gait, gait) << keys;
  }
}

TEST(Gait, ASprintNeedsFullInputAndWhenLookingADirectionNearTheView) {
  const auto speed = [](const std::string& input, const std::string& rotation) {
    return als("[{at: 0s, press: sprint, " + input + "}]", {"abilities.gait.rotation_mode=" + rotation}).speed_at(3s);
  };
  EXPECT_NEAR(speed("move: [0.8, 0]", "velocity"), 0.8 * 375, 0.01);
  EXPECT_NEAR(speed("move: [1, 0], look: 90", "velocity"), 650, 0.01);
  EXPECT_NEAR(speed("move: [1, 0], look: 49", "looking"), 650, 0.01);
  EXPECT_NEAR(speed("move: [1, 0], look: 51", "looking"), 375, 0.01);
}

TEST(Gait, FacesItsInputOrItsViewByTheRotationMode) {
  const Story story = als("[{at: 0s, move: [0, 1], look: 180}, {at: 2s, press: aim}]");
  EXPECT_NEAR(story.at(2s).yaw, 90, 1e-6);
  EXPECT_NEAR(story.at(3s).yaw, 180, 1e-6);
}

TEST(Gait, AccelerationAndBrakingFollowTheMappedSpeed) {
  const Story story = als("[{at: 0s, move: [1, 0], press: sprint}, {at: 2s, move: [0, 0]}]");
  // 2000 until a tenth of the way from 375 to 650, which the 21st move passes, and then 750.
  EXPECT_NEAR(story.speed_at(210ms), 420, 1e-6);
  EXPECT_NEAR(story.speed_at(310ms), 495, 1e-6);
  EXPECT_EQ(story.at(150ms).gait, Gait::kRunning) << "it is not yet fast enough to be sprinting";
  EXPECT_NEAR(story.speed_at(2010ms), 650 - 5, 1e-6);
  EXPECT_NEAR(story.speed_at(2020ms), 645 - (500 + 750 * 5 / 275.0) * 0.01, 1e-6);
  EXPECT_NEAR(als("[{at: 0s, move: [1, 0]}]", {"abilities.gait.curves=sluggish"}).speed_at(200ms), 100, 1e-6);
}

TEST(Gait, AJumpWhileCrouchedStandsUp) {
  const Story story =
      als("[{at: 0s, press: crouch}, {at: 1s, tap: jump}, {at: 2s, release: crouch}, {at: 3s, press: crouch}]");
  EXPECT_EQ(story.at(1s).stance, Stance::kCrouching);
  EXPECT_EQ(story.at(1500ms).stance, Stance::kStanding);
  EXPECT_EQ(story.at(4s).stance, Stance::kCrouching);
  EXPECT_EQ(story["motion.mode_s.falling"], 0);
}

TEST(Gait, ModeStanceAndGaitReachAWatcherOneDelayLate) {
  const Story story =
      als("[{at: 1s, press: crouch}, {at: 2s, release: crouch}, {at: 3s, press: fly}, {at: 4s, release: fly}, {at: 5s, "
          "move: [1, 0]}]",
          {"players.watcher={spectator: true, frame_rate: 100, phase: 0ms, network: {delay: 70ms}}"});
  EXPECT_EQ(story["state_lag.stance_ms"], 70);
  EXPECT_EQ(story["state_lag.gait_ms"], 70);
  EXPECT_EQ(story["state_lag.max_ms"], 70);
  EXPECT_GT(story["state_lag.mode_ms"], 60) << "a proxy may land a frame early by itself";
}

}  // namespace
}  // namespace lagbench
