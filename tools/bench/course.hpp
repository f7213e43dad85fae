#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <memory>
#include <vector>

#include "sim/movement/character.hpp"

namespace lagbench::bench {

/// A level, and a minute of our runner's way through it.
struct Course {
  static constexpr int kFrames = 3600;
  static constexpr WireTime kFrameTime = 16'667us;

  std::shared_ptr<const Level> level;
  CharacterSetup runner;
  std::vector<Move> moves;
  std::vector<Vec3> path;  ///< Its feet after each move.

  /// The level's solids, with a slab in place of an endless floor.
  std::vector<Solid> bounded_solids() const;
};

/// The patrol of the arena's runner.
Course arena_course();
Course arena_course_on_bullet();

/// A patrol of the courtyard; or roaming the mesh that LAGBENCH_BENCH_MESH names, which is in metres with Y up.
Course mesh_course();

/// The peers' tolerances are made for metres.
inline constexpr double kMetresPerCm = 0.01;

/// Another library's character controller, standing at the start of a course. It takes and gives centimetres.
class Walker {
 public:
  virtual ~Walker() = default;

  virtual void step(const Vec3& level_velocity, double elapsed_s) = 0;
  virtual Vec3 feet() const = 0;
};

/// Times a walker's steps along our runner's path. It is an error if the walker does not keep to it.
void time_walker(benchmark::State& timer, const Course& course, const std::function<std::unique_ptr<Walker>()>& make);

}  // namespace lagbench::bench
