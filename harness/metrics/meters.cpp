#include "harness/metrics/meters.hpp"

namespace lagbench {

std::vector<MeterFactory> built_in_meters() {
  return {moves_meter, corrections_meter, desync_meter, rubber_band_meter, input_meter,
          proxy_meter, state_lag_meter,   cost_meter,   abilities_meter,   speed_hack_meter,
          props_meter, link_meter,        motion_meter};
}

Meters::Meters(const Scenario& scenario, const Registry& registry, Observers& observers) : scenario_(scenario) {
  for (const MeterFactory& make : registry.meters) meters_.push_back(make(scenario, observers));
}

Measurements Meters::read() {
  for (const auto& meter : meters_) meter->finish();

  Measurements measured;
  std::vector<PlayerId> playing;
  for (PlayerId player = 0; player < scenario_.players.size(); ++player) {
    const bool is_spectator = scenario_.is_spectator(player);
    measured.players.push_back(
        {scenario_.players[player].name, is_spectator, fill({{player}, false, scenario_.duration})});
    if (!is_spectator) playing.push_back(player);
  }
  measured.total = fill({playing, true, scenario_.duration});
  return measured;
}

Metrics Meters::fill(Sheet sheet) const {
  for (const auto& meter : meters_) meter->report(sheet);
  return sheet.take();
}

}  // namespace lagbench
