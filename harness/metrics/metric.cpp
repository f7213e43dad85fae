#include "harness/metrics/metric.hpp"

#include <algorithm>

#include "harness/io/words.hpp"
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

std::string folded_path(std::string_view path) {
  const std::size_t dot = path.find('.');
  if (dot == std::string_view::npos || folded(path.substr(0, dot)) != "players") return folded(path);
  const std::string_view name = path.substr(dot + 1, path.find('.', dot + 1) - dot - 1);
  return "players." + std::string(name) + folded(path.substr(dot + 1 + name.size()));
}

Metrics Measurements::flattened() const {
  Metrics all = total;
  for (const PlayerMetrics& player : players) {
    for (const Metric& metric : player.metrics) all.emplace_back(metric).path = player_path(player.name, metric.path);
  }
  return all;
}

}  // namespace lagbench
