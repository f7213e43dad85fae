#include <benchmark/benchmark.h>

#include "tests/support/allocations.hpp"
#include "tools/bench/course.hpp"

namespace lagbench::bench {
namespace {

void step(benchmark::State& timer, Course (*make_course)()) {
  const Course course = make_course();
  World world(*course.level);
  Character runner(course.runner, world, Role::kOwner);

  const std::uint64_t allocations = allocations_so_far();
  while (timer.KeepRunningBatch(Course::kFrames)) {
    runner.rewind(course.runner.spawn);
    for (const Move& move : course.moves) runner.step(move);
  }
  const auto allocated = static_cast<double>(allocations_so_far() - allocations);
  timer.counters["allocations"] = {allocated, benchmark::Counter::kAvgIterations};

  double walked = 0;
  for (std::size_t i = 1; i < course.path.size(); ++i) walked += distance(course.path[i - 1], course.path[i]);
  timer.counters["walked_cm"] = walked;
  if (runner.pose().position != course.path.back()) timer.SkipWithError("the runner did not walk its route");
}

BENCHMARK_CAPTURE(step, arena, arena_course);
BENCHMARK_CAPTURE(step, arena_on_bullet, arena_course_on_bullet);
BENCHMARK_CAPTURE(step, mesh, mesh_course);

}  // namespace
}  // namespace lagbench::bench
