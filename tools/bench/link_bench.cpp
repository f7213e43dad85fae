#include <benchmark/benchmark.h>

#include <array>

#include "sim/net/link.hpp"

namespace lagbench::bench {
namespace {

void packet_through_link(benchmark::State& timer) {
  Link link(random_fates({.delay = 45ms, .jitter = 15ms, .loss = 0.02}, Luck(1, "bench")), {});
  const std::array<std::byte, 32> packet{};
  Time now{};
  double delivered = 0;
  for ([[maybe_unused]] const auto iteration : timer) {
    now += period_of(60);
    link.send(now, packet);
    while (link.receive(now)) ++delivered;
  }
  timer.counters["delivered"] = {delivered, benchmark::Counter::kAvgIterations};
}

BENCHMARK(packet_through_link);

}  // namespace
}  // namespace lagbench::bench
