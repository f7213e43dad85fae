#include "harness/metrics/server_path.hpp"

#include <limits>
#include <utility>

#include "sim/core/angles.hpp"

namespace lagbench {
namespace {

// A path that laps or strafes passes the drawn place more than once, and smoothing decides which pass is nearest. An
// older pass counts only if it is nearer by this much.
constexpr double kClearlyNearer = 10;

bool is_same_place(const ServerPath::Point& a, const ServerPath::Point& b) {
  return a.position == b.position && a.velocity == b.velocity && a.yaw == b.yaw;
}

}  // namespace

void ServerPath::add(const Point& point) {
  // A rest needs only its two ends.
  const std::size_t size = points_.size();
  if (size >= 2 && is_same_place(points_[size - 1], point) && is_same_place(points_[size - 2], point)) {
    points_[size - 1].time = point.time;
  } else {
    points_.push_back(point);
  }
}

void ServerPath::extend() {
  Point later = points_.back();
  later.teleported = false;
  later.time += kLookAhead;
  later.position += later.velocity * seconds(kLookAhead);
  points_.push_back(later);
}

void ServerPath::forget_before(Time time) {
  while (points_.size() > 1 && points_[1].time <= time - kLookBack) points_.pop_front();
}

// From the end, where the times that are asked for lie.
std::size_t ServerPath::first_after(Time time) const {
  std::size_t index = points_.size();
  while (index > 0 && points_[index - 1].time > time) --index;
  return index;
}

ServerPath::Point ServerPath::at(Time time) const {
  const std::size_t next = first_after(time);
  if (next == 0) return points_.front();
  if (next == points_.size()) return points_.back();

  const Point& from = points_[next - 1];
  const Point& to = points_[next];
  if (to.teleported) return from;
  const double share = seconds(time - from.time) / seconds(to.time - from.time);
  return {time, lerp(from.position, to.position, share), from.velocity,
          from.yaw + wrap_degrees(to.yaw - from.yaw) * share};
}

ServerPath::Nearest ServerPath::nearest(Time time, const Vec3& position, const Vec3& way) const {
  const std::size_t last = std::min(first_after(time + kLookAhead - 1ns), points_.size() - 1);
  double least_squared = length_squared(position - points_[last].position);
  double to_beat_squared = std::numeric_limits<double>::infinity();
  std::optional<double> age_s;
  bool is_in_best_pass = false;

  for (std::size_t i = last; i > 0 && points_[i].time > time - kLookBack; --i) {
    const Point& from = points_[i - 1];
    const Point& to = points_[i];
    const double share = to.teleported ? 0 : nearest_share(from.position, to.position, position);
    const double squared = length_squared(position - lerp(from.position, to.position, share));
    least_squared = std::min(least_squared, squared);

    const double along = to.teleported ? 0 : dot(to.position - from.position, way);
    if (along < 0 && std::exchange(is_in_best_pass, false)) {
      const double to_beat = std::max(std::sqrt(to_beat_squared) - kClearlyNearer, 0.0);
      to_beat_squared = to_beat * to_beat;
    } else if (along > 0 && squared < to_beat_squared) {
      age_s = seconds(time - from.time) - seconds(to.time - from.time) * share;
      to_beat_squared = squared;
      is_in_best_pass = true;
    }
  }
  return {std::sqrt(least_squared), age_s};
}

}  // namespace lagbench
