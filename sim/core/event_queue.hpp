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

  void push(const Event& event) {
    heap_.push_back(event);
    std::push_heap(heap_.begin(), heap_.end(), Later{});
  }

  bool has_due(Time now) const { return !heap_.empty() && heap_.front().time <= now; }

  Event pop() {
    std::pop_heap(heap_.begin(), heap_.end(), Later{});
    const Event next = heap_.back();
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
