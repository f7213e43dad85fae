#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "harness/run/run.hpp"
#include "tests/support/allocations.hpp"
#include "tools/bench/arena.hpp"

namespace lagbench::bench {
namespace {

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

/// Two clients, the server, proxies, links, metrics and the digest. Loading is left out.
void whole_arena(benchmark::State& timer) {
  const Registry registry = built_in_registry();
  const Scenario arena = load_arena(registry, {"duration=" + std::to_string(timer.range(0)) + "s"});
  const std::uint64_t allocations = allocations_so_far();
  for ([[maybe_unused]] const auto iteration : timer) benchmark::DoNotOptimize(run(arena, registry));

  const auto allocated = static_cast<double>(allocations_so_far() - allocations);
  timer.counters["allocations"] = {allocated, benchmark::Counter::kAvgIterations};
  timer.counters["simulated_s"] = {seconds(arena.duration), benchmark::Counter::kIsIterationInvariantRate};
  timer.counters["peak_MB"] = peak_megabytes();
}

BENCHMARK(whole_arena)->Arg(60)->Arg(600)->Unit(benchmark::kMillisecond);

/// The same minute under each netcode of the registry, at a server's tick rate.
void arena_by_netcode(benchmark::State& timer) {
  const Registry registry = built_in_registry();
  const std::string& netcode = registry.netcodes.at(timer.range(0)).name;
  const Scenario arena =
      load_arena(registry, {"netcode.model=" + netcode, "server.tick_rate=" + std::to_string(timer.range(1))});
  for ([[maybe_unused]] const auto iteration : timer) benchmark::DoNotOptimize(run(arena, registry));
  timer.SetLabel(netcode);
}

BENCHMARK(arena_by_netcode)->ArgsProduct({{0, 1}, {30, 60}})->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lagbench::bench
