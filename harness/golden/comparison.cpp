#include "harness/golden/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "harness/io/words.hpp"
#include "sim/world/bullet_build.hpp"

namespace lagbench {
namespace {

// Decimal values are not exact in binary, and one that lies just on its tolerance must pass.
constexpr double kDecimalSlack = 1e-9;

std::optional<Difference> difference_of(const Metric& metric, double golden, const Tolerance& tolerance) {
  const double allowed = std::max(tolerance.absolute, tolerance.relative * std::abs(golden));
  if (std::abs(metric.value - golden) <= allowed + kDecimalSlack) return std::nullopt;
  const bool is_better =
      metric.better == Better::kLess ? metric.value < golden : std::abs(metric.value) < std::abs(golden);
  const auto change = metric.better == Better::kNeither ? Difference::Change::kChanged
                      : is_better                       ? Difference::Change::kBetter
                                                        : Difference::Change::kWorse;
  return Difference{metric.path, change, golden, metric.value, allowed};
}

/// The gated metrics that the golden lacks although it has them for another player: the player is new, not the metric.
std::set<std::string> of_new_players(const Golden& golden, const Result& result) {
  std::set<std::string> held_for_somebody;
  std::vector<const PlayerMetrics*> absent;
  for (const PlayerMetrics& player : result.players) {
    bool is_held = false;
    for (const Metric& metric : player.metrics) {
      if (!golden.metrics.contains(player_path(player.name, metric.path))) continue;
      held_for_somebody.insert(metric.path);
      is_held = true;
    }
    if (!is_held) absent.push_back(&player);
  }

  std::set<std::string> paths;
  for (const PlayerMetrics* player : absent) {
    for (const std::string& metric : held_for_somebody) paths.insert(player_path(player->name, metric));
  }
  return paths;
}

void note_metrics(Comparison& comparison, const std::vector<std::string>& paths, std::string_view state) {
  if (paths.empty()) return;
  const std::string others = paths.size() > 1 ? fmt::format(" and {} more", paths.size() - 1) : "";
  comparison.notes.push_back(fmt::format("{}{}: {}", paths.front(), others, state));
}

void compare_metrics(const Golden& golden, const Scenario& scenario, const Result& result, Comparison& comparison) {
  // A golden that holds nothing of the gate could never fail.
  const bool holds_any =
      std::ranges::any_of(golden.metrics, [&](const auto& held) { return scenario.gate.contains(held.first); });
  const std::set<std::string> required = of_new_players(golden, result);
  std::map<std::string, double> unmatched = golden.metrics;
  std::vector<std::string> newer;
  std::vector<std::string> ungated;

  for (const Metric& metric : result.flattened()) {
    const auto held = unmatched.extract(metric.path);
    const auto gated = scenario.gate.find(metric.path);
    if (gated == scenario.gate.end()) {
      if (held) ungated.push_back(metric.path);
    } else if (held) {
      if (const auto found = difference_of(metric, held.mapped(), gated->second))
        comparison.differences.push_back(*found);
    } else if (holds_any && !required.contains(metric.path)) {
      newer.push_back(metric.path);
    } else {
      comparison.differences.push_back({metric.path, Difference::Change::kMissing, std::nullopt, metric.value});
    }
  }
  for (const auto& [path, value] : unmatched)
    comparison.differences.push_back({path, Difference::Change::kMissing, value});
  note_metrics(comparison, newer, "newer than the golden, and unchecked until it is accepted");
  note_metrics(comparison, ungated, "in the golden, but no longer gated");
}

/// What a player feels comes first.
auto reading_order(const Difference& difference) {
  return std::tuple(difference.change, !difference.metric.starts_with("rubber_band."));
}

}  // namespace

std::string_view name_of(Difference::Change change) {
  switch (change) {
    case Difference::Change::kMissing: return "missing";
    case Difference::Change::kWorse: return "worse";
    case Difference::Change::kBetter: return "better";
    default: return "changed";
  }
}

bool Comparison::fails(FailOn fail_on) const {
  if (lacks_digest || seeds_differ) return true;
  if (fail_on == FailOn::kChanged) return digest_differs || !differences.empty();
  return std::ranges::any_of(differences,
                             [](const Difference& found) { return found.change <= Difference::Change::kWorse; });
}

Comparison compare(const Golden& golden, const Scenario& scenario, const Result& result) {
  if (!result.is_portable && golden.bullet && golden.bullet != bullet_build()) {
    return {
        .notes = {fmt::format("only the expect lines were checked: the golden is not portable, and is of Bullet {}, "
                              "not this {}. To move it to this build, delete it and accept",
                              *golden.bullet, bullet_build())},
        .is_of_other_bullet = true};
  }
  Comparison comparison{.digest_differs = scenario.exact && golden.digest && golden.digest != result.digest,
                        .lacks_digest = scenario.exact && !golden.digest,
                        .seeds_differ = golden.seeds != scenario.seeds};
  compare_metrics(golden, scenario, result, comparison);
  std::ranges::stable_sort(comparison.differences, {}, reading_order);

  if (comparison.seeds_differ) {
    comparison.notes.push_back(fmt::format("the golden is of {} and the scenario has {}; accept it anew",
                                           counted(golden.seeds, "seed"), scenario.seeds));
  }
  if (golden.model != kModelVersion) {
    comparison.notes.push_back(
        fmt::format("the tool changed: the golden is of model {} and this lagbench simulates model "
                    "{}, so a difference need not come from your change",
                    golden.model, kModelVersion));
  }
  if (!result.is_portable && !golden.bullet && comparison.fails(FailOn::kChanged)) {
    comparison.notes.emplace_back(
        "its results differ between builds of Bullet, and the golden does not say which made it");
  }
  return comparison;
}

}  // namespace lagbench
