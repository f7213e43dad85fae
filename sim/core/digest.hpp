#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace lagbench {

static_assert(std::endian::native == std::endian::little, "digests and corrections take values as they lie in memory");

/// A running 64-bit hash. It depends on the bytes alone, not on how they were divided among calls.
class Digest {
 public:
  void add(std::span<const std::byte> bytes) {
    if (bytes.size() >= block_.size() - used_) return add_across_blocks(bytes);
    std::copy_n(bytes.begin(), bytes.size(), block_.data() + used_);
    used_ += bytes.size();
  }
  void add(std::int64_t value) { add(std::as_bytes(std::span(&value, 1))); }
  std::uint64_t value() const;

 private:
  void add_across_blocks(std::span<const std::byte> bytes);

  // Most additions are a few bytes, and hashing them a block at a time is several times faster.
  std::array<std::byte, 4096> block_{};
  std::size_t used_ = 0;
  std::uint64_t earlier_blocks_ = 0;
};

}  // namespace lagbench
