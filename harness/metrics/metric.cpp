#include "harness/metrics/metric.hpp"

#include <algorithm>

#include "sim/core/check.hpp"

namespace lagbench {

double value_of(const Metrics& metrics, std::string_view path) {
  const auto found = std::ranges::find(metrics, path, &Metric::path);
  if (found == metrics.end()) throw InternalError("there is no metric " + std::string(path));
  return found->value;
}

std::string player_path(std::string_view player, std::string_view metric) {
  return std::string("players.").append(player).append(".").append(metric);
}

Metrics Measurements::flattened() const {
  Metrics all = total;
  for (const PlayerMetrics& player : players) {
    for (const Metric& metric : player.metrics) all.emplace_back(metric).path = player_path(player.name, metric.path);
  }
  return all;
}

}  // namespace lagbench
