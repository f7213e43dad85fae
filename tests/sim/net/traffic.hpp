#pragma once

// A steady stream of packets over one link, and what became of it.

#include <cmath>
#include <string>
#include <vector>

#include "sim/net/link.hpp"
#include "sim/net/link_setup.hpp"

namespace lagbench {

inline constexpr int kPackets = 200'000;
inline constexpr Time kSpacing = 10ms;
// Bounds are this many standard errors wide.
inline constexpr double kSigmas = 4;

struct Traffic {
  std::vector<Fate> fates;
  std::vector<Arrival> arrivals;

  template <class Value>
  double mean(const Value& value) const {
    double sum = 0;
    for (const Fate& fate : fates) sum += value(fate);
    return sum / static_cast<double>(fates.size());
  }

  double loss() const {
    return mean([](const Fate& fate) { return fate.is_lost() ? 1 : 0; });
  }

  double loss_runs() const {
    double runs = 0;
    for (std::size_t i = 0; i < fates.size(); ++i)
      runs += fates[i].is_lost() && (i == 0 || !fates[i - 1].is_lost()) ? 1 : 0;
    return runs;
  }

  double mean_loss_run() const { return loss() * static_cast<double>(fates.size()) / loss_runs(); }

  /// The mean of each delay's distance from `centre_ms`, to that power.
  double delay_moment(int power, double centre_ms = 0) const {
    return mean([&](const Fate& fate) { return std::pow(milliseconds(fate.delay) - centre_ms, power); });
  }

  std::vector<double> delays_ms() const {
    std::vector<double> delays;
    delays.reserve(fates.size());
    for (const Fate& fate : fates) delays.push_back(milliseconds(fate.delay));
    return delays;
  }

  std::string copies() const {
    std::string digits;
    for (const Fate& fate : fates) digits += std::to_string(fate.copies);
    return digits;
  }
};

struct Flow {
  int packets = kPackets;
  Time spacing = kSpacing;
  int bytes = kIpAndUdpBytes;  ///< With the headers.
};

inline Traffic send_flow(const LinkSetup& setup, const Flow& flow) {
  Link link(scheduled_fates(setup, Luck(1, "link")), setup.overrides);
  const std::vector<std::byte> payload(flow.bytes - kIpAndUdpBytes);
  Traffic traffic;
  for (int i = 0; i < flow.packets; ++i) traffic.fates.push_back(link.send(i * flow.spacing, payload));
  while (const std::optional<Arrival> arrival = link.receive(Time::max())) traffic.arrivals.push_back(*arrival);
  return traffic;
}

inline Traffic send_over(const LinkProfile& profile, int packets = kPackets,
                         const std::vector<FateOverride>& overrides = {}) {
  return send_flow({profile, overrides}, {packets});
}

inline double standard_error(double chance) { return std::sqrt(chance * (1 - chance) / kPackets); }

/// The same where neighbouring packets' losses correlate by `r`.
inline double standard_error(double chance, double r) { return standard_error(chance) * std::sqrt((1 + r) / (1 - r)); }

}  // namespace lagbench
