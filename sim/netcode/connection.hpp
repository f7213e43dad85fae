#pragma once

#include <optional>

#include "sim/netcode/netcode.hpp"
#include "sim/netcode/reliable_channel.hpp"

namespace lagbench {

/// A packet whose header and reliable messages have been read.
struct Incoming {
  BitReader reader;       ///< At the netcode's part, if any. A snapshot follows at the next whole byte.
  bool is_stale = false;  ///< It is a duplicate, or a later packet came first.
  bool has_netcode_part = false;
  bool has_snapshot = false;
};

/// The two directions between one player and the server.
struct LinkPair {
  Link up;
  Link down;

  Link& operator[](Direction direction) { return direction == Direction::kUplink ? up : down; }
};

/// One end of a player's connection: it numbers packets, times the round trip and carries the reliable channel.
class Connection {
 public:
  Connection(PlayerId player, Direction outward, LinkPair& links, const Observers& observers);

  /// The next packet that has arrived. It is valid until the next call.
  std::optional<Incoming> receive(Time now);

  /// Sends one packet, unless there is nothing to say. The snapshot, if any, is given in pieces.
  void send(Time now, const Outgoing& outgoing, std::span<const std::span<const std::byte>> snapshot = {});

  /// No packet sent now has more bytes ahead of its netcode's part.
  std::size_t most_header_bytes() const;

  /// So far, with IP and UDP headers.
  std::uint64_t bytes_sent() const { return bytes_sent_; }

  ReliableChannel& reliable() { return reliable_; }
  std::optional<Time> round_trip() const { return round_trip_; }

 private:
  void time_round_trip(Time now, std::uint64_t acked);
  Time resend_after() const;

  PlayerId player_;
  Direction outward_;
  LinkPair& links_;
  const Observers& observers_;
  ReliableChannel reliable_;
  BitWriter packet_;
  std::uint64_t bytes_sent_ = 0;

  // Packets are numbered from 1, so 0 is none.
  std::uint64_t last_sent_ = 0;
  std::uint64_t newest_received_ = 0;
  Ring<Time> send_times_;  ///< Of the latest packets that have not been acknowledged.
  std::optional<Time> round_trip_;
};

}  // namespace lagbench
