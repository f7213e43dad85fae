#include <cmath>
#include <nlohmann/json.hpp>

#include "reports/survey_report.hpp"

namespace lagbench {
namespace {

using SurveyJson = nlohmann::ordered_json;

constexpr int kSurveyFormat = 1;

SurveyJson thousandths(std::optional<double> value) {
  return value ? SurveyJson(std::round(*value * 1e3) / 1e3) : SurveyJson();
}

void add_percentiles(const LinkFigures& figures, SurveyJson& json) {
  for (std::size_t i = 0; i < kSurveyPercentiles.size(); ++i) {
    json["delay_p" + std::to_string(kSurveyPercentiles.at(i)) + "_ms"] = thousandths(figures.delay_ms.at(i));
  }
}

SurveyJson achieved_json(const DirectionSurvey& way) {
  SurveyJson json;
  for (const Metric& metric : way.metrics) {
    json[metric.path] =
        metric.unit.is_count() ? SurveyJson(static_cast<std::int64_t>(metric.value)) : SurveyJson(metric.value);
  }
  add_percentiles(way.achieved, json);
  json["carried_bits_per_s"] = thousandths(way.achieved.bits_per_second);
  return json;
}

SurveyJson configured_json(const LinkFigures& figures) {
  SurveyJson json{{"loss_percent", thousandths(100 * figures.loss)},
                  {"loss_run_mean", thousandths(figures.loss_run)},
                  {"duplicate_percent", thousandths(100 * figures.duplicate)},
                  {"delay_mean_ms", thousandths(figures.delay_mean_ms)}};
  add_percentiles(figures, json);
  json["capacity_bits_per_s"] = thousandths(figures.bits_per_second);
  return json;
}

SurveyJson ping_source_json(const PingLink& ping) {
  const PingLog& log = ping.log();
  SurveyJson json{{"probes", log.probes.size()},
                  {"replies", log.replies},
                  {"duplicates", log.duplicates},
                  {"rtt_min_ms", milliseconds(log.fastest)},
                  {"rtt_max_ms", milliseconds(log.slowest)},
                  {"interval_s", seconds(ping.interval())}};
  for (const PingLink::Assumption& assumption : ping.assumptions()) json["assumed"][assumption.key] = assumption.text;
  return json;
}

}  // namespace

std::string survey_json(const Survey& survey, const Warnings& warnings) {
  const Stream& stream = survey.stream;
  SurveyJson root{{"format", kSurveyFormat},
                  {"seed", stream.seed},
                  {"packet_bytes", stream.packet_bytes()},
                  {"duration_s", seconds(stream.duration())},
                  {"warnings", warnings}};
  for (const DirectionSurvey& way : survey.directions) root[std::string(name_of(way.direction))] = achieved_json(way);
  for (const DirectionSurvey& way : survey.directions) {
    const std::string name(name_of(way.direction));
    root["configured"][name] = configured_json(way.configured);
    SurveyJson& bins = root["histogram"][name] = SurveyJson::array();
    for (const DelayBin& bin : way.histogram) {
      bins.push_back(
          {{"from_ms", thousandths(bin.from_ms)}, {"to_ms", thousandths(bin.to_ms)}, {"packets", bin.packets}});
    }
  }
  if (survey.network.ping) root["source"] = ping_source_json(*survey.network.ping);
  return root.dump(2, ' ', false, SurveyJson::error_handler_t::replace) + "\n";
}

}  // namespace lagbench
