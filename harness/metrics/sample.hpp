#pragma once

#include <cstdint>
#include <vector>

#include "harness/metrics/statistics.hpp"

namespace lagbench {

/// What is reported of one metric over many seeds. With no value, all are 0.
struct Statistics {
  std::size_t count = 0;
  double mean = 0;
  double deviation = 0;  ///< Estimated for all seeds, so divided by count - 1.
  double low = 0;        ///< The 95% interval of the mean, by Student's t. It takes two values to have one.
  double high = 0;
  double least = 0;
  double p5 = 0;
  double p50 = 0;
  double p95 = 0;
  double p99 = 0;
  double most = 0;
  std::uint64_t least_seed = 0;  ///< The first to give that value.
  std::uint64_t most_seed = 0;

  bool has_interval() const { return count > 1; }
};

/// One metric's values over many seeds, in bounded memory.
class Sample {
 public:
  /// Percentiles are exact up to this many distinct values. Beyond, neighbouring values share a bucket.
  static constexpr std::size_t kMostBuckets = 2048;

  void add(double value, std::uint64_t seed);

  /// The least value that this share of the values does not exceed. It is always one that was added.
  double percentile(double share) const;
  Statistics statistics() const;

 private:
  struct Bucket {
    double most = 0;
    std::size_t count = 0;
  };

  std::int64_t key_of(double value) const;
  void widen_buckets();

  Moments moments_;
  std::uint64_t least_seed_ = 0;
  std::uint64_t most_seed_ = 0;
  std::vector<Bucket> buckets_;  ///< In order.
  unsigned ignored_bits_ = 0;
};

/// The 97.5th percentile of Student's t, to 6 digits.
double student_t_975(std::size_t degrees_of_freedom);

}  // namespace lagbench
