#include <fmt/core.h>

#include "harness/io/words.hpp"
#include "harness/scenario/keys.hpp"

namespace lagbench {
namespace {

struct NetcodeChoice : NetcodeSettings {
  std::size_t model = 0;
};

Form rate() { return form::number("Hz", 1, 1000); }
Form interval() { return form::time(0s, 1min); }
Form error_size() { return form::number("cm", 0, 1'000'000); }

void add_client_keys(Section<NetcodeChoice>& keys) {
  keys.add("send_rate", &NetcodeSettings::send_rate, rate(),
           "The most packets a second while input is steady. A move that cannot be combined leaves sooner.")
      .by_default("60, or 45 above 10 players");
  keys.add("stationary_send_rate", &NetcodeSettings::stationary_send_rate, rate(),
           "The same, at rest with an unchanged view.")
      .by_default("send_rate");
  keys.add("combine_moves", &NetcodeSettings::combine_moves, form::flag(),
           "Frames between two sends become one move. False sends each frame's move, at most two a packet.");
  keys.add("resend_important", &NetcodeSettings::resend_important, form::flag(),
           "Each packet repeats the oldest unanswered move that changed the input or the mode.");
  keys.add("saved_move_limit", &NetcodeSettings::saved_move_limit, form::integer(0, 100'000),
           "With this many moves unanswered the client throws them all away. 0 is no limit.");
  keys.add("replay", &NetcodeSettings::replay, form::flag(),
           "After a correction, run the unanswered moves again. False just puts the player back.");
  keys.add("max_move_delta_time", &NetcodeSettings::max_move_delta_time, form::time(1ms, 1s),
           "The longest move. Time beyond it, after a loss or in a slow frame, is not simulated.");
}

void add_server_keys(Section<NetcodeChoice>& keys) {
  keys.add("check_errors", &NetcodeSettings::check_errors, form::flag(), "False: the server never corrects.");
  keys.add("position_tolerance", &NetcodeSettings::position_tolerance, error_size(),
           "A larger error in a move's end position is corrected.");
  keys.add("ack_interval", &NetcodeSettings::ack_interval, interval(), "The least time between acknowledgements.");
  keys.add("correction_interval", &NetcodeSettings::correction_interval, interval(),
           "The least time between corrections.");
  keys.add("large_correction_interval", &NetcodeSettings::large_correction_interval, interval(),
           "The same for a large error or a wrong mode, if it is shorter.");
  keys.add("large_correction_distance", &NetcodeSettings::large_correction_distance, error_size(),
           "An error above this is large.");
  keys.add("forced_update_after", &NetcodeSettings::forced_update_after, interval(),
           "After this much silence the server moves a character on with its last input. 0 is never.");
  keys.add("forced_update_limit", &NetcodeSettings::forced_update_limit, interval(),
           "The most of one silence that it simulates.");
}

void add_smoothing_keys(Section<NetcodeChoice>& keys) {
  keys.add("smoothing", &NetcodeSettings::smoothing, form::choice({"disabled", "linear", "exponential"}),
           "How a proxy hides the jump to each new snapshot.");
  keys.add("smooth_anchor", &NetcodeSettings::smooth_anchor, form::choice({"feet", "center"}),
           "The point whose jumps are smoothed. With center, crouching makes a proxy pop.");
  keys.add("smooth_location_time", &NetcodeSettings::smooth_location_time, interval(),
           "The time constant of exponential smoothing; half of it at rest.");
  keys.add("smooth_rotation_time", &NetcodeSettings::smooth_rotation_time, interval(), "The same for yaw.");
  keys.add("max_smooth_distance", &NetcodeSettings::max_smooth_distance, error_size(),
           "Only this much of a proxy's jump is smoothed.");
  keys.add("no_smooth_distance", &NetcodeSettings::no_smooth_distance, error_size(),
           "A longer jump is not smoothed at all.");
  keys.add("owner_smoothing", &NetcodeSettings::owner_smoothing, interval(),
           "The time constant with which the owner's picture follows a correction. 0 snaps.");
}

Section<NetcodeChoice> netcode_keys(const Registry& registry) {
  Section<NetcodeChoice> keys;
  keys.form().shorthand = "model";
  keys.add("model", &NetcodeChoice::model, form::choice(names_of(registry.netcodes)), "The family of netcode.");
  add_client_keys(keys);
  add_server_keys(keys);
  add_smoothing_keys(keys);
  return keys;
}

Section<ServerSettings> server_keys() {
  Section<ServerSettings> keys;
  keys.add("tick_rate", &ServerSettings::tick_rate, rate(), "How often it reads packets and answers them.");
  keys.add("replication_rate", &ServerSettings::replication_rate, rate(), "Snapshots a second; at most one a tick.");
  return keys;
}

}  // namespace

Form netcode_form(const Registry& registry) { return netcode_keys(registry).form(); }

void read_netcode(const Node& map, const Registry& registry, Match& match, Warnings& warnings) {
  const NetcodeChoice choice = netcode_keys(registry).read(map);
  match.settings = static_cast<const NetcodeSettings&>(choice);
  match.netcode = registry.netcodes[choice.model];

  const auto warn_if_given = [&](const std::vector<std::string>& keys, const std::string& cause) {
    for (const std::string& key : keys) {
      if (const Node* node = map.find(key)) warnings.push_back(node->warning("has no effect with " + cause));
    }
  };
  warn_if_given(match.netcode.ignored_settings, "model: " + match.netcode.name);
  const Node* send_rate = map.find("send_rate");
  if (send_rate != nullptr && !choice.combine_moves) {
    warnings.push_back(send_rate->warning("cannot go below half the frame rate with combine_moves: false"));
  } else if (send_rate != nullptr && period_of(choice.send_rate.value()) > choice.max_move_delta_time) {
    warnings.push_back(
        send_rate->warning("is not reached: a packet leaves whenever a move grows to max_move_delta_time"));
  }
  if (choice.smoothing != Smoothing::kExponential) {
    warn_if_given({"smooth_location_time", "smooth_rotation_time"}, "any smoothing but exponential");
  }
  if (choice.smoothing == Smoothing::kDisabled) {
    warn_if_given({"smooth_anchor", "max_smooth_distance", "no_smooth_distance"}, "smoothing: disabled");
  }
}

Form server_form() { return server_keys().form(); }

void read_server(const Node& map, ServerSettings& server, Warnings& warnings) {
  server_keys().read(map, server);
  const Node* replication = map.find("replication_rate");
  if (replication != nullptr && server.replication_rate > server.tick_rate) {
    warnings.push_back(replication->warning(fmt::format("is held to the tick rate, {}", server.tick_rate)));
  }
}

}  // namespace lagbench
