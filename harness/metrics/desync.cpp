#include "harness/metrics/desync_samples.hpp"
#include "harness/metrics/meter.hpp"
#include "harness/metrics/statistics.hpp"

namespace lagbench {
namespace {

class DesyncMeter final : public Meter {
 public:
  DesyncMeter(const Scenario& scenario, Observers& observers) : tallies_(scenario.players.size()) {
    watch_desync(tallies_.size(), observers, [this](const DesyncSample& sample) {
      const auto weight = static_cast<double>(sample.delta.count());
      tallies_[sample.player].moments.add(sample.cm, weight);
      tallies_[sample.player].histogram.add(sample.cm, weight);
    });
    observers.on<CharacterDrawn>([this](const CharacterDrawn& row) {
      if (row.viewer == row.player) tallies_[row.player].on_owner = {row.pose.position, row.pose.base, row.local};
      if (row.viewer == kServerViewer) tallies_[row.player].on_server = {row.pose.position, row.pose.base, row.local};
    });
  }

  void report(Sheet& sheet) const override {
    Moments moments;
    Histogram histogram;
    for (const PlayerId player : sheet.players()) {
      moments.add(tallies_[player].moments);
      histogram.add(tallies_[player].histogram);
    }
    const auto add = [&](const char* path, double value, std::string_view help) {
      sheet.add(path, value, units::kCentimetres, Better::kLess, help);
    };
    add("desync.mean_cm", moments.mean(),
        "Between the server's and the client's result of the same move, weighted by time.");
    add("desync.p50_cm", histogram.percentile(0.5), "Its median.");
    add("desync.p95_cm", histogram.percentile(0.95), "Its 95th percentile.");
    add("desync.p99_cm", histogram.percentile(0.99), "Its 99th percentile.");
    add("desync.max_cm", moments.most(), "Its greatest.");
    add("desync.final_cm", sheet.greatest(tallies_, &Tally::final_distance),
        "Between owner and server when the run ends. It shows convergence only after a rest.");
  }

 private:
  struct Tally {
    Moments moments;
    Histogram histogram;
    std::optional<Whereabouts> on_owner;
    Whereabouts on_server;

    double final_distance() const { return distance(on_owner.value_or(on_server), on_server); }
  };

  std::vector<Tally> tallies_;
};

}  // namespace

std::unique_ptr<Meter> desync_meter(const Scenario& scenario, Observers& observers) {
  return std::make_unique<DesyncMeter>(scenario, observers);
}

}  // namespace lagbench
