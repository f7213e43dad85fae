#include <benchmark/benchmark.h>

#include "harness/run/controller.hpp"
#include "tests/support/allocations.hpp"
#include "tools/bench/arena.hpp"

namespace lagbench::bench {
namespace {

constexpr int kRouteFrames = 3600;
constexpr WireTime kFrameTime = 16'667us;

/// A minute of the runner's patrol, so that the timed loop holds nothing but steps.
std::vector<Move> record_route(const Scenario& arena, Character& runner) {
  Controller controller(arena.players.front(), Luck(arena.seed, "runner"), runner.pose());
  std::vector<Move> moves;
  for (int frame = 0; frame < kRouteFrames; ++frame) {
    runner.step(moves.emplace_back(runner.make_move(controller.poll(frame * kFrameTime, runner), kFrameTime)));
  }
  return moves;
}

void step_in_arena(benchmark::State& timer, const std::string& collision) {
  const Scenario arena = load_arena(built_in_registry(), {"level.collision=" + collision});
  const CharacterSetup& setup = arena.match.characters.front().value();
  World world(*arena.match.level);
  Character runner(setup, world, Role::kOwner);
  const std::vector<Move> route = record_route(arena, runner);
  const Vec3 end = runner.pose().position;

  const std::uint64_t allocations = allocations_so_far();
  while (timer.KeepRunningBatch(kRouteFrames)) {
    runner.rewind(setup.spawn);
    for (const Move& move : route) runner.step(move);
  }
  const auto allocated = static_cast<double>(allocations_so_far() - allocations);
  timer.counters["allocations"] = {allocated, benchmark::Counter::kAvgIterations};
  if (runner.pose().position != end) timer.SkipWithError("the runner did not walk its route");
}

BENCHMARK_CAPTURE(step_in_arena, exact, "exact");
BENCHMARK_CAPTURE(step_in_arena, bullet, "bullet");

}  // namespace
}  // namespace lagbench::bench
