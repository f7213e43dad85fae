#include "sim/netcode/snapshot.hpp"

namespace lagbench {

void SnapshotWriter::begin(Time now) {
  header_ = {to_wire(now), 0};
  entries_.clear();
}

void SnapshotWriter::add(SnapshotEntry entry) {
  const std::size_t start = entries_.bytes().size();
  serialise(entries_, entry, features_);
  places_[entry.player] = {start, entries_.bytes().size()};
  ++header_.entries;
}

SnapshotWriter::Pieces SnapshotWriter::pieces_for(PlayerId receiver) {
  const Place own = places_[receiver];
  SnapshotHeader header{header_.server_time, header_.entries - (own.end > own.start ? 1 : 0)};
  header_bits_.clear();
  serialise(header_bits_, header);
  return {header_bits_.bytes(), entries_.bytes().first(own.start), entries_.bytes().subspan(own.end)};
}

}  // namespace lagbench
