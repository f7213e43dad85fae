#include "sim/core/digest.hpp"

#include <xxhash.h>

#include <algorithm>

namespace lagbench {

void Digest::add_across_blocks(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const std::size_t taken = std::min(bytes.size(), block_.size() - used_);
    std::copy_n(bytes.begin(), taken, block_.data() + used_);
    used_ += taken;
    bytes = bytes.subspan(taken);
    if (used_ == block_.size()) {
      earlier_blocks_ = value();
      used_ = 0;
    }
  }
}

std::uint64_t Digest::value() const { return XXH3_64bits_withSeed(block_.data(), used_, earlier_blocks_); }

}  // namespace lagbench
