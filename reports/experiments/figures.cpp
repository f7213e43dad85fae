#include "reports/experiments/figures.hpp"

#include <fmt/core.h>

#include <cmath>

#include "reports/suite_text.hpp"

namespace lagbench {
namespace {

constexpr std::size_t kBarWidth = 30;

int decimals_for(double value) {
  const double size = std::abs(value);
  if (size == 0 || size >= 100) return 0;
  if (size >= 10) return 1;
  return size >= 0.1 ? 2 : 3;
}

std::string time_left_text(double left_s) {
  const auto whole = static_cast<std::int64_t>(std::ceil(left_s));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

std::string short_number(double value) {
  return fmt::format("{:.{}f}", value + 0.0, value == std::floor(value) ? 0 : decimals_for(value));
}

std::string mean_text(const Statistics& statistics) {
  if (statistics.count == 0) return "-";
  const double margin = statistics.high - statistics.mean;
  if (margin == 0) return short_number(statistics.mean);
  return fmt::format("{0:.{2}f} ± {1:.{2}f}", statistics.mean, margin,
                     decimals_for(std::max(std::abs(statistics.mean), margin)));
}

std::string seeds_text(const SeedRange& seeds) {
  if (seeds.count == 1) return fmt::format("seed {}", seeds.first);
  return fmt::format("seeds {} to {}", seeds.first, seeds.first + seeds.count - 1);
}

std::string options_for(const Choice& choice) {
  return (choice.variant ? " --variant " + shell_word(*choice.variant) : "") + options_for(choice.overrides);
}

std::string progress_line(std::size_t done, std::size_t total, double elapsed_s) {
  const std::size_t filled = kBarWidth * done / total;
  const double left_s = elapsed_s * static_cast<double>(total - done) / static_cast<double>(done);
  return fmt::format("[{}{}] {}/{}, {} left", std::string(filled, '#'), std::string(kBarWidth - filled, '.'), done,
                     total, time_left_text(left_s));
}

}  // namespace lagbench
