#pragma once

#include "sim/netcode/netcode.hpp"

namespace lagbench::fixed_tick {

std::unique_ptr<Client> make_client(const Seat& seat);
std::unique_ptr<Server> make_server(const Seat& seat);

Netcode netcode();

}  // namespace lagbench::fixed_tick
