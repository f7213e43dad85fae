#pragma once

#include <memory>
#include <vector>
#include "sim/world/mesh.hpp"

namespace lagbench {

/// A square of ground around the origin, of 2 `cells`² triangles. `height` takes a vertex's column and row.
template <class Height>
std::shared_ptr<const Mesh> terrain(int cells, double cell_size, const Height& height) {
  std::vector<Vec3> vertices;
  std::vector<Mesh::Face> faces;
  for (int x = -cells / 2; x <= cells / 2; ++x) {
    for (int y = -cells / 2; y <= cells / 2; ++y) {
      const auto here = static_cast<std::uint32_t>(vertices.size());
      vertices.push_back({x * cell_size, y * cell_size, height(x, y)});
      if (x == -cells / 2 || y == -cells / 2) continue;
      const std::uint32_t behind = here - static_cast<std::uint32_t>(cells) - 1;
      faces.insert(faces.end(), {{here, here - 1, behind}, {behind, behind - 1, here - 1}});
    }
  }
  return std::make_shared<const Mesh>(std::move(vertices), std::move(faces));
}

}  // namespace lagbench
