#include <benchmark/benchmark.h>

#include <array>
#include <functional>
#include <queue>

#include "sim/net/link.hpp"

namespace lagbench::bench {
namespace {

constexpr Time kDelay = 45ms;
constexpr Time kJitter = 15ms;
constexpr double kLoss = 0.02;

void link_packet(benchmark::State& timer) {
  Link link(random_fates({.delay = kDelay, .jitter = kJitter, .loss = kLoss}, Luck(1, "bench")), {});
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

/// The least that such a link can do: a hash for loss, a hash for delay, and a heap of arrival times.
void heap_packet(benchmark::State& timer) {
  const Luck luck(1, "bench");
  std::priority_queue<Time, std::vector<Time>, std::greater<>> arrivals;
  Time now{};
  double delivered = 0;
  for ([[maybe_unused]] const auto iteration : timer) {
    now += period_of(60);
    if (luck.uniform(Purpose::kLoss, now.count()) >= kLoss)
      arrivals.push(now + kDelay + scaled(kJitter, 2 * luck.uniform(Purpose::kDelay, now.count()) - 1));
    for (; !arrivals.empty() && arrivals.top() <= now; arrivals.pop()) ++delivered;
  }
  timer.counters["delivered"] = {delivered, benchmark::Counter::kAvgIterations};
}

BENCHMARK(link_packet);
BENCHMARK(heap_packet);

}  // namespace
}  // namespace lagbench::bench
