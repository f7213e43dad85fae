#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "sim/core/check.hpp"

namespace lagbench {

/// A first-in, first-out list that, unlike std::deque, stops allocating once it has reached its greatest size.
template <class Item>
class Ring {
 public:
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }

  Item& operator[](std::size_t index) { return slots_[(first_ + index) & mask_]; }
  const Item& operator[](std::size_t index) const { return slots_[(first_ + index) & mask_]; }
  const Item& front() const { return (*this)[0]; }
  const Item& back() const { return (*this)[size_ - 1]; }

  void push_back(const Item& item) {
    if (size_ == slots_.size()) grow();
    (*this)[size_++] = item;
  }

  void pop_front(std::size_t count = 1) {
    LAGBENCH_CHECK(count <= size_);
    first_ = (first_ + count) & mask_;
    size_ -= count;
  }

  void clear() { size_ = 0; }

 private:
  static constexpr std::size_t kFirstCapacity = 16;

  void grow() {
    std::rotate(slots_.begin(), slots_.begin() + static_cast<std::ptrdiff_t>(first_), slots_.end());
    first_ = 0;
    slots_.resize(std::max(kFirstCapacity, 2 * slots_.size()));
    mask_ = slots_.size() - 1;
  }

  std::vector<Item> slots_;
  std::size_t mask_ = 0;
  std::size_t first_ = 0;
  std::size_t size_ = 0;
};

}  // namespace lagbench
