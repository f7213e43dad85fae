#pragma once

#include <array>
#include <vector>

#include "sim/netcode/records.hpp"
#include "sim/netcode/wire.hpp"

// A snapshot is the server's time, and then a rounded pose for each character but the receiver's own.

namespace lagbench {

struct SnapshotHeader {
  WireTime server_time{};
  std::size_t entries = 0;
};

struct SnapshotEntry {
  PlayerId player = 0;
  Pose pose;
};

template <class Stream>
void serialise(Stream& stream, SnapshotHeader& header) {
  stream.align();
  wire::time(stream, header.server_time);
  wire::varying(stream, header.entries);
}

template <class Stream>
void serialise(Stream& stream, SnapshotEntry& entry, const Features& features) {
  constexpr Grid kVelocityGrid{1};
  constexpr AngleGrid kYawGrid{8};
  stream.align();
  wire::varying(stream, entry.player);
  wire::integer(stream, entry.pose.base);
  wire::vector(stream, entry.pose.position, wire::kPositionGrid);
  wire::vector(stream, entry.pose.velocity, kVelocityGrid);
  wire::angle(stream, entry.pose.yaw, kYawGrid);
  wire::fixed(stream, entry.pose.mode, 8);
  wire::fixed(stream, entry.pose.stance, 1);
  wire::fixed(stream, entry.pose.gait, 2);
  if (features.teleports) wire::fixed(stream, entry.pose.teleports, 8);
}

/// Serialises each character once, however many players receive it.
class SnapshotWriter {
 public:
  using Pieces = std::array<std::span<const std::byte>, 3>;

  SnapshotWriter(std::size_t player_count, const Features& features) : features_(features), places_(player_count) {}

  void begin(Time now);
  void add(SnapshotEntry entry);

  /// The snapshot for one player, valid until the next call.
  Pieces pieces_for(PlayerId receiver);

 private:
  struct Place {
    std::size_t start = 0;
    std::size_t end = 0;
  };

  Features features_;
  SnapshotHeader header_;
  BitWriter header_bits_;
  BitWriter entries_;
  std::vector<Place> places_;  ///< Of each player's entry; empty for a spectator.
};

}  // namespace lagbench
