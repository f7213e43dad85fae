#pragma once

#include "tests/support/play.hpp"
#include "tests/support/walker.hpp"

namespace lagbench {

/// A run of the one player `hero` at 100 fps on a perfect link, with each move run as it is made.
class Story {
 public:
  /// Takes the hero's inputs, and any other top-level keys.
  explicit Story(const std::string& inputs, const std::string& more = "", const Sets& sets = {});

  /// On the server, after the last move that ends by then.
  Pose at(Time time) const;
  double speed_at(Time time) const { return length(at(time).velocity); }
  /// One of the hero's metrics.
  double operator[](const std::string& metric) const { return played_["players.hero." + metric]; }

 private:
  std::vector<ServerMove> moves_;
  Played played_;
};

}  // namespace lagbench
