#include "sim/netcode/server_peer.hpp"

#include <utility>

#include "sim/netcode/ability_sync.hpp"

namespace lagbench {

ServerPeer::ServerPeer(const Match& match, std::span<LinkPair> links, const Observers& observers)
    : match_(match), observers_(observers), world_(*match.level), replicator_(match) {
  guests_.reserve(links.size());
  for (PlayerId player = 0; player < links.size(); ++player) {
    const Attendance& attendance = match.attendance[player];
    guests_.push_back({Connection(player, Direction::kDownlink, links[player], observers)});
    if (attendance.machine == Attendance::Machine::kHost) host_view_.emplace(match, player, world_, observers);
    const auto& setup = match.characters[player];
    if (!setup) continue;

    Guest& guest = guests_.back();
    guest.character = std::make_unique<Character>(*setup, world_, Role::kServer);
    guest.character->context.is_run_by_server = !attendance.is_remote();
    if (attendance.is_remote())
      guest.netcode = match.netcode.make_server(match.seat(player, *guest.character, observers));
  }
}

void ServerPeer::tick(const Tick& tick) {
  advance_world(tick);
  for (PlayerId player = 0; player < guests_.size(); ++player) {
    if (is_playing(player, tick.now)) take_turn(player, tick);
  }
  send_packets(tick.now);
}

void ServerPeer::advance_world(const Tick& tick) {
  world_.advance(tick.now, tick.elapsed);
  for (std::size_t prop = 0; prop < match_.level->props().size(); ++prop)
    observers_.tell(PropPlaced{tick.now, prop, world_.prop(prop)});
  if (!match_.level->players_collide()) return;
  for (PlayerId player = 0; player < guests_.size(); ++player) {
    world_.place_character(
        player, is_playing(player, tick.now) ? std::optional(guests_[player].character->capsule()) : std::nullopt);
  }
}

void ServerPeer::take_turn(PlayerId player, const Tick& tick) {
  Guest& guest = guests_[player];
  Character& character = *guest.character;
  guest.netcode ? serve(guest, tick) : play(player, tick);

  if (match_.level->players_collide()) world_.place_character(player, character.capsule());
  for (const Impact& impact : character.context.impacts) {
    world_.dynamics().push(impact);
    observers_.tell(PropPushed{player, impact.prop});
  }
  character.context.impacts.clear();

  const Pose pose = character.local_pose();
  observers_.tell(CharacterDrawn{
      tick.now, kServerViewer, player, as_seen(pose, world_), {}, character.context.unsaved.teleported, pose.position});
  if (host_view_) host_view_->draw(tick, player, character);
  character.context.unsaved.teleported = false;
}

void ServerPeer::serve(Guest& guest, const Tick& tick) {
  Character& character = *guest.character;
  character.context.clock = tick.now;
  while (std::optional<Incoming> packet = guest.connection.receive(tick.now)) {
    take_messages(guest.connection.reliable(), character);
    if (packet->has_netcode_part) guest.netcode->receive(tick.now, packet->reader);
  }
  character.on_peer_tick(tick);
  guest.outgoing.clear();
  guest.netcode->tick(tick, guest.outgoing);
  post_messages(character, guest.connection.reliable());
}

void ServerPeer::play(PlayerId player, const Tick& tick) {
  Character& character = *guests_[player].character;
  character.on_peer_tick(tick);
  const WireTime delta = std::max(to_wire(tick.now) - to_wire(tick.now - tick.elapsed), 1us);
  const Move move = character.make_move(character.shape_input(guests_[player].input), delta);
  MoveRun record = run_on_server(player, character, move, to_wire(tick.now));
  record.was_predicted = false;
  observers_.tell(record);
  character.context.outbox.clear();
}

void ServerPeer::send_packets(Time now) {
  const bool replicates = replicator_.begin(now, world_);
  for (PlayerId player = 0; replicates && player < guests_.size(); ++player) {
    if (is_playing(player, now)) replicator_.add(player, *guests_[player].character);
  }
  for (PlayerId player = 0; player < guests_.size(); ++player) {
    Guest& guest = guests_[player];
    if (!match_.attendance[player].is_remote() || !match_.attendance[player].covers(now)) continue;
    replicates ? replicator_.send(player, guest.connection, guest.outgoing)
               : guest.connection.send(now, guest.outgoing);
  }
}

}  // namespace lagbench
