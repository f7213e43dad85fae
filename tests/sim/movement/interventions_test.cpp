#include "tests/support/story.hpp"

namespace lagbench {
namespace {

/// In weightless flight at 100 cm/s along X, when the event happens on both peers at 1 s.
Story adrift(const std::string& event, const Sets& sets = {}) {
  return Story("[]",
               "movement: {gravity_scale: 0}\nlevel: {floor: false}\nevents: [{at: 0s, do: velocity, velocity: [100, "
               "0, 0], side: both}, {at: 1s, side: both, " +
                   event + "}]",
               sets);
}

TEST(Events, ChangeTheVelocityEachInItsOwnWay) {
  const std::vector<std::pair<std::string, Vec3>> events{
      {"do: launch, velocity: [0, 20, 30]", {100, 20, 30}},
      {"do: launch, velocity: [0, 20, 30], override_xy: true", {0, 20, 30}},
      {"do: impulse, impulse: [0, 5000, 0]", {100, 50, 0}},
      {"do: impulse, velocity: [0, 5, 0]", {100, 5, 0}},
      {"do: force, force: [0, 0, 20000], for: 500ms", {100, 0, 100}},
      {"do: velocity, velocity: [0, 7, 0]", {0, 7, 0}},
      {"do: velocity, velocity: [0, 7, 0], add: true", {100, 7, 0}}};
  for (const auto& [event, velocity] : events) {
    const Story story = adrift(event);
    EXPECT_TRUE(is_near(story.at(3s).velocity, velocity, 1e-6)) << event;
    EXPECT_EQ(story["corrections.detected"], 0) << "with no delay, both peers act on the same move";
  }
  EXPECT_TRUE(
      is_near(adrift("do: impulse, impulse: [0, 5000, 0]", {"movement.mass=50"}).at(3s).velocity, {100, 100, 0}, 1e-6));
}

TEST(Events, LiftAWalkerOnlyIfTheyOutweighGravity) {
  const auto lifts = [](const std::string& event) {
    return Story("[]", "events: [{at: 1s, " + event + "}]")["motion.max_z"] > 2.15;
  };
  EXPECT_FALSE(lifts("do: force, force: [0, 0, 97000], for: 1s"));
  EXPECT_TRUE(lifts("do: force, force: [0, 0, 99000], for: 1s"));
  EXPECT_NEAR(Story("[]", "events: [{at: 1s, do: launch, velocity: [0, 0, 700]}]")["motion.max_z"], 252.15, 0.05);
}

TEST(Events, ALaunchOnTheClientAloneIsUndone) {
  const Story story("[]",
                    "network: {delay: 50ms}\nevents: [{at: 1s, do: launch, velocity: [0, 0, 700], side: client}]");
  EXPECT_EQ(story["motion.max_z"], 2.15);
  // It has been up for the round trip when the correction comes, and the replay does not launch it again.
  EXPECT_NEAR(story["rubber_band.max_cm"], 700 * 0.1 - 490 * 0.1 * 0.1, 0.01);
  EXPECT_EQ(story["rubber_band.count"], 1);
}

TEST(Events, CombiningMovesNeverUndoesOne) {
  for (const std::string at : {"1001ms", "1006ms", "1011ms"}) {
    const Story story("[{at: 0s, move: [1, 0]}]",
                      "events: [{at: " + at + ", do: teleport, by: [0, 90, 0], side: client}]",
                      {"players.hero.frame_rate=240", "netcode={send_rate: 60, check_errors: false}"});
    EXPECT_GE(story["desync.final_cm"], 90) << at;
  }
}

TEST(Teleport, GoesToAPlaceOrByAnOffsetAndCanBeSwept) {
  const auto lands = [](const std::string& how) {
    return Story("[]",
                 "level: {shapes: [{type: box, min: [200, -90, 0], max: [300, 90, 300]}]}\nevents: [{at: 1s, do: "
                 "teleport, " +
                     how + "}]",
                 {"players.hero={spawn: [10, 0, 0], yaw: 90}"})
        .at(2s)
        .position;
  };
  EXPECT_TRUE(is_near(lands("to: [500, 6, 0]"), {500, 6, 2.15}, 1e-6));
  EXPECT_TRUE(is_near(lands("by: [500, 0, 0]"), {510, 0, 2.15}, 1e-6));
  EXPECT_TRUE(is_near(lands("by: [500, 0, 0], local: true"), {10, 500, 2.15}, 1e-6));
  EXPECT_TRUE(is_near(lands("by: [500, 0, 0], sweep: true"), {166, 0, 2.15}, 0.06));
}

TEST(Teleport, IsNeitherAJoltNorADesyncNorSmoothed) {
  std::vector<CharacterDrawn> rows;
  Observers observers;
  collect(observers, rows);
  const Played run = play(kStraightRun,
                          {"players.watcher={spectator: true}", "netcode.owner_smoothing=100ms",
                           "events=[{at: 1s, do: teleport, by: [0, 200, 0]}]"},
                          observers);
  EXPECT_EQ(run["rubber_band.total_cm"], 0);
  EXPECT_EQ(run["desync.max_cm"], 0);
  EXPECT_LT(run["proxy.off_path_max_cm"], 600 * (0.04 + 1 / 30.0)) << "it runs on until it hears";
  EXPECT_EQ(std::ranges::count_if(rows, &CharacterDrawn::teleported), 3)
      << "once for the server, the owner and the watcher";
  for (const CharacterDrawn& row : rows) ASSERT_TRUE(row.pose.position.y == 0 || row.pose.position.y == 200);
}

TEST(MoveTo, GlidesOnThePeersOwnTick) {
  const Story story("[]", "network: {delay: 50ms}\nevents: [{at: 1s, do: move-to, to: [400, 0, 2.15], for: 2s}]");
  EXPECT_NEAR(story.at(2s).position.x, 200 + 200 * 0.03, 0.01)
      << "the move that ends at 2 s is run after the tick of 2.03 s";
  EXPECT_EQ(story["motion.final_x"], 400);
  EXPECT_NEAR(story["rubber_band.total_cm"], 400, 1.8);
}

TEST(Set, ChangesOnePeersSettingsAndBuildsOnEarlierChanges) {
  const Story story("[{at: 0s, move: [1, 0]}, {at: 3s, tap: jump}]",
                    "events: [{at: 2s, do: set, side: both, movement: {jump_z_velocity: 700}}, {at: 1s, do: set, side: "
                    "both, movement: {max_walk_speed: 200}}]");
  EXPECT_NEAR(story.speed_at(2500ms), 200, 1e-6);
  EXPECT_NEAR(story["motion.max_z"], 252.15, 0.05);
  EXPECT_EQ(story["corrections.detected"], 0);
}

Story driven(const std::string& source, const Sets& sets = {}) {
  return Story("[{at: 1s, tap: go}]", "root_motion: {go: {" + source + "}}", sets);
}

TEST(RootMotion, CoversItsDistanceAtAnyFrameRate) {
  for (const std::string fps : {"13", "30", "240"}) {
    const Sets sets{"players.hero={yaw: 90, frame_rate: " + fps + "}", "root_motion.go.finish=set"};
    const auto ends = [&](const std::string& source) {
      return driven(source + ", duration: 450ms", sets).at(5s).position;
    };
    EXPECT_TRUE(is_near(ends("type: constant, velocity: [1000, 0, 0]"), {450, 0, 2.15}, 1e-6)) << fps;
    EXPECT_TRUE(
        is_near(ends("type: move-to, target: [300, 400, 2.15], target_velocity: [100, 0, 0]"), {345, 400, 2.15}, 1e-6))
        << fps;
    EXPECT_TRUE(is_near(ends("type: jump, offset: [500, 0, 0], height: 100, local: true"), {0, 500, 2.15}, 0.26))
        << fps;
    EXPECT_TRUE(is_near(ends("type: curve, points: [[0, 0, 0], [90, 0, 0], [90, 40, 0]]"), {90, 40, 2.15}, 1e-6))
        << fps;
  }
}

TEST(RootMotion, FollowsItsShape) {
  EXPECT_TRUE(is_near(driven("type: jump, offset: [400, 0, 0], height: 100, duration: 1s").at(1250ms).position,
                      {100, 0, 77.15}, 1e-6));
  EXPECT_NEAR(driven("type: constant, velocity: [1000, 0, 0], strength: [1, 0], duration: 1s").speed_at(1250ms), 750,
              1e-6);
  const Story pushed =
      driven("type: radial, target: [-100, 0, 2.15], speed: 400, radius: 500, fall_off: true, duration: 9s");
  EXPECT_NEAR(pushed.speed_at(1010ms), 400 * 0.8, 1e-6);
  EXPECT_NEAR(pushed.at(2s).position.x, 400 * (1 - std::pow(1 - 0.008, 100)), 1e-6);
}

TEST(RootMotion, EndsByKeepingSettingOrClampingItsVelocity) {
  const std::string source = "type: constant, velocity: [1000, 0, 0], duration: 455ms";
  EXPECT_NEAR(driven(source).speed_at(1460ms), 1000, 1e-6);
  EXPECT_NEAR(driven(source + ", finish: clamp, finish_speed: 80").speed_at(1460ms), 80, 1e-6);
  EXPECT_EQ(driven(source + ", finish: set, finish_velocity: [0, 5, 0]").at(1460ms).velocity, (Vec3{0, 5, 0}));
}

TEST(RootMotion, CanLeaveGravityToAct) {
  const Sets high{"players.hero.spawn=[0, 0, 9000]"};
  const std::string source = "type: constant, velocity: [100, 0, 0], duration: 1s";
  EXPECT_NEAR(driven(source, high).at(2s).position.z, 9000 - 490, 1e-6);
  EXPECT_NEAR(driven(source + ", gravity: true", high).at(2s).position.z, 9000 - 490 * 4, 1e-6);
}

TEST(RootMotion, TheTopOverrideCountsAndAdditiveOnesAddWithoutBuildingUp) {
  const Story story("[{at: 1s, press: [low, high, wind]}, {at: 2s, release: [high, low]}, {at: 3s, move: [1, 0]}]", R"(
root_motion:
  low: {type: constant, velocity: [-500, 0, 0]}
  high: {type: constant, velocity: [200, 0, 0], priority: 1}
  wind: {type: constant, velocity: [0, 50, 0], additive: true}
)");
  EXPECT_TRUE(is_near(story.at(2s).position, {200, 50, 2.15}, 1e-6));
  EXPECT_TRUE(is_near(story.at(5s).position - story.at(4s).position, {600, 50, 0}, 1e-6));
}

TEST(RootMotion, ThatTheServerStartsReachesTheOwnerInOneCorrection) {
  const Story story("[]",
                    "network: {delay: 50ms}\nroot_motion: {pull: {type: constant, velocity: [300, 0, 0], duration: 3s, "
                    "finish: set}}\n"
                    "events: [{at: 1s, do: root-motion, source: pull}]");
  EXPECT_EQ(story["motion.final_x"], 900);
  EXPECT_EQ(story["rubber_band.count"], 1);
}

}  // namespace
}  // namespace lagbench
