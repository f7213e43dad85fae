#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "sim/core/time.hpp"

namespace lagbench {

/// Hands out items by time, and at one instant by rank. Ranks must differ there: the heap would break a tie in a way
/// that depends on the standard library.
template <class Item>
class EventQueue {
 public:
  struct Event {
    Time time{};
    std::uint64_t rank = 0;
    Item item{};
  };

  // Not std::push_heap: that reads the event back as soon as it is written, which stalls the processor.
  void push(const Event& event) {
    std::size_t hole = heap_.size();
    heap_.emplace_back();
    for (; hole > 0 && Later{}(heap_[(hole - 1) / 2], event); hole = (hole - 1) / 2)
      heap_[hole] = heap_[(hole - 1) / 2];
    heap_[hole] = {event.time, event.rank, event.item};
  }

  bool has_due(Time now) const { return !heap_.empty() && heap_.front().time <= now; }

  Event pop() {
    const Event next = heap_.front();
    std::pop_heap(heap_.begin(), heap_.end(), Later{});
    heap_.pop_back();
    return next;
  }

 private:
  struct Later {
    bool operator()(const Event& a, const Event& b) const {
      return std::tie(a.time, a.rank) > std::tie(b.time, b.rank);
    }
  };

  std::vector<Event> heap_;
};

}  // namespace lagbench
