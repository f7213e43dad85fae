#include "sim/core/angles.hpp"

#include <array>
#include <cmath>

namespace lagbench {
namespace {

// Coefficients of a power series in x squared, lowest first. Twelve reach double precision on the ranges used here.
using Series = std::array<double, 12>;

/// 1/n! with alternating signs, for n = first, first + 2, ...
constexpr Series factorial_series(int first) {
  Series terms{};
  double term = 1;
  int power = first;
  for (double& coefficient : terms) {
    coefficient = term;
    term /= -(power + 1) * (power + 2);
    power += 2;
  }
  return terms;
}

constexpr Series arctangent_series() {
  Series terms{};
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = (i % 2 == 0 ? 1.0 : -1.0) / static_cast<double>(2 * i + 1);
  return terms;
}

constexpr Series kCosine = factorial_series(0);
constexpr Series kSineOverX = factorial_series(1);
constexpr Series kArctangentOverX = arctangent_series();

double sum_series(const Series& terms, double x) {
  const double square = x * x;
  double sum = 0;
  for (std::size_t i = terms.size(); i-- > 0;) sum = sum * square + terms[i];
  return sum;
}

double tangent_of_half(double tangent) { return tangent / (1 + std::sqrt(1 + tangent * tangent)); }

/// For a tangent from 0 to 1.
double arctangent_to_45(double tangent) {
  const double quarter = tangent_of_half(tangent_of_half(tangent));
  return 4 * quarter * sum_series(kArctangentOverX, quarter) / kRadiansPerDegree;
}

}  // namespace

double wrap_degrees(double degrees) {
  if (degrees > -180 && degrees <= 180) return degrees;
  return degrees - 360 * std::ceil((degrees - 180) / 360);
}

SinCos sin_cos(double degrees) {
  const double wrapped = wrap_degrees(degrees);
  const double quarters = std::floor(wrapped / 90 + 0.5);
  const double x = (wrapped - 90 * quarters) * kRadiansPerDegree;
  const double sine = x * sum_series(kSineOverX, x);
  const double cosine = sum_series(kCosine, x);
  switch (static_cast<int>(quarters)) {
    case 0: return {sine, cosine};
    case 1: return {cosine, -sine};
    case -1: return {-cosine, sine};
    default: return {-sine, -cosine};
  }
}

double arctangent(double y, double x) {
  const double across = std::abs(y);
  const double along = std::abs(x);
  if (across == 0 && along == 0) return 0;
  const double acute = across <= along ? arctangent_to_45(across / along) : 90 - arctangent_to_45(along / across);
  const double angle = x < 0 ? 180 - acute : acute;
  return y < 0 ? -angle : angle;
}

Axes axes_of(const Rotation& rotation) {
  const SinCos pitch = sin_cos(rotation.pitch);
  const SinCos roll = sin_cos(rotation.roll);
  const Vec3 level_forward = heading(rotation.yaw);
  const Vec3 level_right = cross(kUp, level_forward);
  const Vec3 pitched_up = kUp * pitch.cos - level_forward * pitch.sin;
  return {.x = level_forward * pitch.cos + kUp * pitch.sin,
          .y = level_right * roll.cos - pitched_up * roll.sin,
          .z = pitched_up * roll.cos + level_right * roll.sin};
}

}  // namespace lagbench
