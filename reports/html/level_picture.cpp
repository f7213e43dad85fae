#include "reports/html/level_picture.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include "reports/html/column.hpp"

namespace lagbench {

namespace {

/// Of shapes that are drawn alike: their kind, and the name to write on them.
using Look = std::pair<std::string, std::string>;

void add_corners(const Solid& solid, std::vector<Vec3>& corners) {
  for (const Vec3& corner : solid.corners()) corners.push_back(solid.origin() + solid.axes().to_world(corner));
}

}  // namespace

std::string level_picture_json(const Level& level) {
  std::map<Look, std::vector<Vec3>> groups;
  for (const Solid& solid : level.solids()) {
    if (solid.kind() != Solid::Kind::kFloor) add_corners(solid, groups[{"solid", ""}]);
  }

  nlohmann::ordered_json picture{
      {"hasFloor", std::ranges::count(level.solids(), Solid::Kind::kFloor, &Solid::kind) > 0},
      {"groups", nlohmann::ordered_json::array()}};
  for (const auto& [look, corners] : groups) {
    picture["groups"].push_back(
        {{"kind", look.first}, {"name", look.second}, {"corners", point_columns(corners, std::identity{})}});
  }
  return picture.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace lagbench
