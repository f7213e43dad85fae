#include "sim/netcode/server_peer.hpp"

#include <utility>

#include "sim/netcode/ability_sync.hpp"

namespace lagbench {

ServerPeer::ServerPeer(const Match& match, std::span<LinkPair> links, const Observers& observers)
    : observers_(observers),
      world_(*match.level),
      snapshot_(links.size(), match.features),
      replication_{std::min(match.server.replication_rate, match.server.tick_rate)} {
  remotes_.reserve(links.size());
  for (PlayerId player = 0; player < links.size(); ++player) {
    remotes_.push_back({Connection(player, Direction::kDownlink, links[player], observers)});
    if (const auto& setup = match.characters[player]) {
      Remote& remote = remotes_.back();
      remote.character = std::make_unique<Character>(*setup, world_, Role::kServer);
      remote.netcode = match.netcode.make_server(match.seat(player, *remote.character, observers));
    }
  }
}

void ServerPeer::tick(const Tick& tick) {
  for (PlayerId player = 0; player < remotes_.size(); ++player) {
    Remote& remote = remotes_[player];
    if (!remote.character) continue;
    serve(remote, tick);
    const bool teleported = std::exchange(remote.character->context.unsaved.teleported, false);
    observers_.tell(CharacterDrawn{tick.now, kServerViewer, player, remote.character->pose(), {}, teleported});
  }

  if (take_replication_turn(tick.now)) {
    replicate(tick.now);
  } else {
    for (Remote& remote : remotes_) remote.connection.send(tick.now, remote.outgoing);
  }
}

void ServerPeer::serve(Remote& remote, const Tick& tick) {
  Character& character = *remote.character;
  character.context.clock = tick.now;
  while (std::optional<Incoming> packet = remote.connection.receive(tick.now)) {
    take_messages(remote.connection.reliable(), character);
    if (packet->has_netcode_part) remote.netcode->receive(tick.now, packet->reader);
  }
  character.on_peer_tick(tick);
  remote.outgoing.clear();
  remote.netcode->tick(tick, remote.outgoing);
  post_messages(character, remote.connection.reliable());
}

bool ServerPeer::take_replication_turn(Time now) {
  const std::int64_t before = next_replication_;
  while (replication_.beat(next_replication_) <= now) ++next_replication_;
  return next_replication_ != before;
}

void ServerPeer::replicate(Time now) {
  snapshot_.begin(now);
  for (PlayerId player = 0; player < remotes_.size(); ++player) {
    if (remotes_[player].character) snapshot_.add({player, remotes_[player].character->pose()});
  }
  for (PlayerId player = 0; player < remotes_.size(); ++player) {
    remotes_[player].connection.send(now, remotes_[player].outgoing, snapshot_.pieces_for(player));
  }
}

}  // namespace lagbench
