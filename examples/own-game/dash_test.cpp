#include <gtest/gtest.h>

#include "my_dash.hpp"

TEST(MyDash, NeverRubberBandsOnWifi) {
  lagbench::Registry registry = lagbench::built_in_registry();
  lagbench::add_ability(registry, my_dash());
  const char* yaml = R"(
    duration: 10s
    network: wifi
    netcode: {resend_moves: 8}  # Without it, a run of lost packets pulls the player back.
    players: {hero: {inputs: [{at: 0s, move: [1, 0]}, {at: 500ms, tap: my_dash, every: 1s}]}})";

  const lagbench::Result result = lagbench::run(lagbench::parse_scenario(yaml, registry), registry);

  EXPECT_EQ(lagbench::metric(result, "abilities.my_dash.activations"), 10);
  EXPECT_EQ(lagbench::metric(result, "rubber_band.count"), 0);
}
