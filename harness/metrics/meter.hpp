#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <vector>

#include "harness/metrics/metric.hpp"
#include "harness/scenario/scenario.hpp"

namespace lagbench {

/// The metrics being asked for: one player's, or the total over all who have a character.
class Sheet {
 public:
  Sheet(std::vector<PlayerId> players, bool is_total, Time duration)
      : players_(std::move(players)), is_total_(is_total), duration_s_(seconds(duration)) {}

  const std::vector<PlayerId>& players() const { return players_; }
  bool is_total() const { return is_total_; }
  double duration_s() const { return duration_s_; }

  /// Over this sheet's players, from a list with one tally for each player of the run.
  template <class Tally, class Part>
  double sum(const std::vector<Tally>& tallies, Part part) const {
    double total = 0;
    for (const PlayerId player : players_) total += static_cast<double>(std::invoke(part, tallies[player]));
    return total;
  }

  template <class Tally, class Part>
  double greatest(const std::vector<Tally>& tallies, Part part) const {
    double most = 0;
    for (const PlayerId player : players_)
      most = std::max(most, static_cast<double>(std::invoke(part, tallies[player])));
    return most;
  }

  /// Declares a metric and gives its value. `help` must be a literal.
  void add(std::string path, double value, Unit unit, Better better, std::string_view help) {
    LAGBENCH_CHECK(std::isfinite(value));
    // Adding 0 turns -0 into 0.
    const double rounded = std::round(value * unit.steps_per_unit) / unit.steps_per_unit + 0.0;
    metrics_.push_back({std::move(path), rounded, unit, better, help});
  }

  Metrics take() { return std::move(metrics_); }

 private:
  std::vector<PlayerId> players_;
  bool is_total_;
  double duration_s_;
  Metrics metrics_;
};

/// A metric with no sample is 0.
inline double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

/// Observes a run and reports one group of metrics. It must report the same paths before a run as after, since that
/// is how a scenario's conditions are checked when it loads.
class Meter {
 public:
  Meter() = default;
  Meter(const Meter&) = delete;
  Meter& operator=(const Meter&) = delete;
  virtual ~Meter() = default;

  /// Called once the run has ended.
  virtual void finish() {}
  virtual void report(Sheet& sheet) const = 0;
};

// One source file each.
std::unique_ptr<Meter> moves_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> corrections_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> desync_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> rubber_band_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> input_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> proxy_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> state_lag_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> cost_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> abilities_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> speed_hack_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> props_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> link_meter(const Scenario& scenario, Observers& observers);
std::unique_ptr<Meter> motion_meter(const Scenario& scenario, Observers& observers);

}  // namespace lagbench
