#pragma once

#include "sim/netcode/netcode.hpp"

namespace lagbench::timestamped {

std::unique_ptr<Client> make_client(const Seat& seat);
std::unique_ptr<Server> make_server(const Seat& seat);

inline Netcode netcode() {
  return {"timestamped",
          "Unreal-style: a move a frame, which the server runs as it arrives, checks and corrects.",
          make_client,
          make_server,
          {"simulation_rate", "input_buffer", "input_buffer_surplus", "max_tick_nudge", "max_resent_inputs"}};
}

}  // namespace lagbench::timestamped
