#include "harness/experiments/row_spool.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace lagbench {

namespace {

// A spooled row is its cell, its seed and then its values, all as doubles.
constexpr std::size_t kRowLabels = 2;

InputError spool_failure() {
  return {{"lagbench merge"},
          fmt::format("cannot use a temporary file: {}; make room in /tmp", std::generic_category().message(errno))};
}

}  // namespace

RowSpool::RowSpool() : file_(std::tmpfile(), std::fclose) {
  if (!file_) throw spool_failure();
}

std::size_t RowSpool::append(const SweepRow& row) {
  std::vector<double> numbers{static_cast<double>(row.cell), static_cast<double>(row.seed)};
  numbers.insert(numbers.end(), row.values.begin(), row.values.end());
  if (std::fwrite(numbers.data(), sizeof(double), numbers.size(), file_.get()) != numbers.size()) throw spool_failure();
  return std::exchange(size_, size_ + numbers.size());
}

SweepRow RowSpool::read(std::size_t start, std::size_t number, std::size_t width) const {
  std::vector<double> numbers(kRowLabels + width);
  const std::size_t bytes = numbers.size() * sizeof(double);
  const auto offset = static_cast<off_t>(start * sizeof(double) + number * bytes);
  if (std::fflush(file_.get()) != 0 ||
      pread(fileno(file_.get()), numbers.data(), bytes, offset) != static_cast<ssize_t>(bytes))
    throw spool_failure();
  return {static_cast<std::size_t>(numbers[0]),
          static_cast<std::uint64_t>(numbers[1]),
          {numbers.begin() + kRowLabels, numbers.end()}};
}

}  // namespace lagbench
