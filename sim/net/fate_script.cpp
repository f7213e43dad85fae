#include "sim/net/fate_script.hpp"

#include <algorithm>
#include <functional>

namespace lagbench {

FateScript::FateScript(const std::vector<FateOverride>& overrides) {
  for (const FateOverride& scripted : overrides) waiting_.push_back({scripted, waiting_.size()});
  std::ranges::stable_sort(waiting_, std::greater{}, &Entry::from);
}

Fate FateScript::apply(Time sent, Fate fate) {
  for (; !waiting_.empty() && waiting_.back().from <= sent; waiting_.pop_back()) {
    running_.insert(std::ranges::lower_bound(running_, waiting_.back().rank, {}, &Entry::rank), waiting_.back());
  }
  std::erase_if(running_, [&](const Entry& entry) { return entry.until <= sent || entry.packets == 0; });

  const Time own_delay = fate.delay;
  for (Entry& entry : running_) {
    --entry.packets;
    fate = {entry.copies, entry.delay.value_or(own_delay), 0ns, LossCause::kScript};
  }
  return fate;
}

}  // namespace lagbench
