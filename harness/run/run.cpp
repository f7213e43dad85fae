#include "harness/run/run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "harness/io/words.hpp"
#include "harness/metrics/meters.hpp"
#include "harness/run/run_digest.hpp"
#include "harness/run/simulation.hpp"

namespace lagbench {
namespace {

// An overflow hides itself: the corrections that it makes the client ignore never count as applied.
void warn_of_overflow(Result& result) {
  std::vector<const PlayerMetrics*> hit;
  for (const PlayerMetrics& player : result.players) {
    if (value_of(player.metrics, "moves.overflowed") > 0) hit.push_back(&player);
  }
  if (hit.empty()) return;
  result.warnings.push_back(
      fmt::format("the saved moves of {}{} overflowed {}; corrections for discarded moves are ignored ({} here), so a "
                  "player can stay "
                  "wrong. Raise netcode.saved_move_limit, or lower the send rate or the delay",
                  hit.front()->name, hit.size() > 1 ? " and " + counted(hit.size() - 1, "other") : "",
                  counted(static_cast<std::size_t>(value_of(result.total, "moves.overflowed")), "time"),
                  value_of(result.total, "corrections.ignored")));
}

void warn_of_idle_spectators(Result& result) {
  const auto spectators = static_cast<std::size_t>(std::ranges::count_if(result.players, &PlayerMetrics::is_spectator));
  if (spectators <= kMostViewers) return;
  result.warnings.push_back(fmt::format("only the first {} of {} spectators draw proxies", kMostViewers, spectators));
}

}  // namespace

bool Result::meets_expectations() const { return std::ranges::all_of(expectations, &Expectation::holds); }

Result run(const Scenario& scenario, const Registry& registry, Observers observers) {
  Meters meters(scenario, registry, observers);
  Digest digest;
  digest_run(scenario, digest, observers);
  simulate(scenario, observers);

  Result result{meters.read(),
                scenario.name,
                scenario.variant,
                scenario.description,
                scenario.seed,
                scenario.duration,
                fmt::format("{:016x}", digest.value()),
                scenario.is_portable()};
  const Metrics all = scenario.expect.empty() ? Metrics{} : result.flattened();
  for (const Condition& condition : scenario.expect) {
    if (scenario.seeds > 1 && !condition.statistic.empty()) {
      result.unjudged.push_back(condition);
    } else {
      result.expectations.push_back({condition, value_of(all, condition.metric)});
    }
  }
  warn_of_overflow(result);
  warn_of_idle_spectators(result);
  return result;
}

}  // namespace lagbench
