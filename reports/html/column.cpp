#include "reports/html/column.hpp"

#include <string_view>
#include <utility>

namespace lagbench {

void Column::add(std::int64_t value) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  constexpr std::uint64_t kBase = 32;  // The upper half of the digits say that more follow.

  const std::int64_t change = value - std::exchange(last_, value);
  std::uint64_t rest = 2 * static_cast<std::uint64_t>(std::abs(change)) + (change < 0 ? 1 : 0);
  for (; rest >= kBase; rest /= kBase) text_ += kDigits[kBase + rest % kBase];
  text_ += kDigits[rest];
}

}  // namespace lagbench
