#include "sim/abilities/built_in.hpp"
#include "sim/movement/active_move.hpp"
#include "tests/support/walker.hpp"

namespace lagbench {
namespace {

MovementSettings third_person() { return built_in_movement_presets().at(1).settings; }

struct Stretch {
  double distance;
  int frames;
};

// These follow by arithmetic from the rules in docs/model.md, one frame at a time.
struct Figures {
  MovementSettings settings;
  double fps;
  Stretch to_top_speed;
  Stretch to_rest;
};

TEST(Velocity, StartsAndStopsOverTheKnownDistances) {
  for (const Figures& known :
       {Figures{{}, 30, {101.92, 9}, {11.53, 3}}, Figures{{}, 60, {97.04, 18}, {15.62, 6}},
        Figures{{}, 120, {94.60, 36}, {19.53, 12}}, Figures{third_person(), 30, {80.38, 8}, {8.90, 3}},
        Figures{third_person(), 60, {68.07, 15}, {12.03, 5}}, Figures{third_person(), 120, {66.03, 30}, {15.34, 11}}}) {
    SCOPED_TRACE(known.to_top_speed.distance);
    Walker walker({.settings = known.settings, .fps = known.fps});
    EXPECT_EQ(walker.run_until(kForward, [&] { return walker.speed() > known.settings.max_walk_speed - 1e-9; }),
              known.to_top_speed.frames);
    const double start = walker.feet().x;
    EXPECT_NEAR(start, known.to_top_speed.distance, 0.05);
    EXPECT_EQ(walker.run_until(kIdle, [&] { return walker.speed() == 0; }), known.to_rest.frames);
    EXPECT_NEAR(walker.feet().x - start, known.to_rest.distance, 0.05);
  }
}

TEST(Velocity, ReversesInTheKnownNumberOfFrames) {
  for (const std::pair<double, int> fps_and_frames : {std::pair(30, 11), std::pair(60, 24), std::pair(120, 48)}) {
    Walker walker({.fps = fps_and_frames.first});
    walker.run(1s, kForward);
    EXPECT_EQ(walker.run_until({.move = {-1, 0, 0}}, [&] { return walker.pose().velocity.x < -600 + 1e-9; }),
              fps_and_frames.second);
  }
}

TEST(Velocity, ApproachesTheContinuousDistancesAsFramesShrink) {
  for (const MovementSettings& settings : {MovementSettings{}, third_person()}) {
    const double top = settings.max_walk_speed;
    const double b = settings.braking_deceleration_walking;
    Walker walker({.settings = settings, .fps = 100'000});
    walker.run_until(kForward, [&] { return walker.speed() > top - 1e-9; });
    const double start = walker.feet().x;
    EXPECT_NEAR(start, top * top / (2 * 2048), 0.05);
    walker.run_until(kIdle, [&] { return walker.speed() == 0; });
    EXPECT_NEAR(walker.feet().x - start, (top - 10) / 16 - b / 256 * std::log((b + 16 * top) / (b + 16 * 10)), 0.05);
  }
}

TEST(Velocity, PartInputLowersTheTopSpeedAndExtraInputDoesNotRaiseIt) {
  const auto top_speed = [](const Vec3& move, const MovementSettings& settings) {
    Walker walker({.settings = settings});
    walker.run(2s, {.move = move});
    return walker.speed();
  };
  EXPECT_NEAR(top_speed({0.5, 0, 0}, {}), 300, 1e-9);
  EXPECT_NEAR(top_speed({3, 3, 0}, {}), 600, 1e-9);
  EXPECT_NEAR(top_speed({1, 0, 9}, {}), 600, 1e-9);
  EXPECT_NEAR(top_speed({0.01, 0, 0}, third_person()), 20, 1e-9);
}

TEST(Velocity, TheStickFollowsTheView) {
  Walker walker;
  walker.run(1s, {.stick = {0.6, 0.8, 0}, .view = {.yaw = 90}});
  EXPECT_TRUE(is_near(walker.pose().velocity, {-480, 360, 0}, 0.05));
}

TEST(Velocity, FrictionTurnsItTowardTheInput) {
  Walker walker({.fps = 50});
  walker.pose().velocity = {300, 0, 0};
  walker.frame({.move = {0, 1, 0}});
  // It goes 8 * 0.02 of the way to (0, 300), and then gains 2048 * 0.02.
  EXPECT_TRUE(is_near(walker.pose().velocity, {252, 48 + 40.96, 0}, 1e-9));
}

TEST(Velocity, SeparateBrakingFrictionReplacesGroundFriction) {
  Walker walker({.settings = {.use_separate_braking_friction = true, .braking_friction = 1}, .fps = 50});
  walker.pose().velocity = {600, 0, 0};
  walker.frame(kIdle);
  EXPECT_NEAR(walker.speed(), 600 - (2 * 600 + 2048) * 0.02, 1e-9);
}

TEST(Velocity, AboveTheLimitItBrakesDownToItAndNoFurther) {
  Walker walker({.extensions = {built_in_abilities().front()}});
  walker.run(1s, {.move = {1, 0, 0}, .actions = walker.character().loadout().abilities().front().actions()});
  EXPECT_NEAR(walker.speed(), 900, 1e-9);
  EXPECT_EQ(walker.pose().gait, Gait::kSprinting);
  for (int frame = 0; frame < 30; ++frame) {
    walker.frame(kForward);
    ASSERT_GT(walker.speed(), 600 - 1e-9);
  }
  EXPECT_NEAR(walker.speed(), 600, 1e-9);
}

std::vector<double> sub_steps_of(WireTime delta, const MovementSettings& settings = {}) {
  Walker walker({.settings = settings});
  const Move move{.delta = delta};
  ActiveMove active(walker.character().state, move, walker.character().context);
  std::vector<double> steps;
  while (active.has_time_left()) steps.push_back(std::round(active.take_sub_step() * 1e9) / 1e9);
  return steps;
}

TEST(SubSteps, AvoidATinyLastOne) {
  EXPECT_EQ(sub_steps_of(50ms), (std::vector{0.05}));
  EXPECT_EQ(sub_steps_of(60ms), (std::vector{0.03, 0.03}));
  EXPECT_EQ(sub_steps_of(125ms), (std::vector{0.05, 0.0375, 0.0375}));
  EXPECT_EQ(sub_steps_of(500ms, {.max_simulation_iterations = 3}), (std::vector{0.05, 0.05, 0.4}));
}

TEST(Turning, FollowsTheViewByTheShorterWay) {
  Walker walker;
  walker.run(250ms, {.view = {.yaw = 225}});
  EXPECT_NEAR(walker.pose().yaw, -90, 1e-9);
  walker.run(250ms, {.view = {.yaw = 225}});
  EXPECT_EQ(walker.pose().yaw, -135);
}

TEST(Turning, CanFollowTheInputAndCanBeInstant) {
  Walker walker({.settings = third_person()});
  walker.run(100ms, {.move = {0, 1, 0}});
  walker.run(100ms, kIdle);
  EXPECT_NEAR(walker.pose().yaw, 50, 1e-9);

  Walker instant({.settings = {.rotation_rate = -1}});
  instant.frame({.view = {.yaw = 180}});
  EXPECT_EQ(instant.pose().yaw, 180);
}

}  // namespace
}  // namespace lagbench
