#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "sim/world/triangle.hpp"

class btBvhTriangleMeshShape;

namespace lagbench {

/// Triangles, and Bullet's tree over them. Immutable, so any number of levels and threads can share one.
class Mesh {
 public:
  using Face = std::array<std::uint32_t, 3>;

  /// Leaves out faces that have no area.
  Mesh(std::vector<Vec3> vertices, std::vector<Face> faces);
  Mesh(const Mesh&) = delete;
  Mesh& operator=(const Mesh&) = delete;
  ~Mesh();

  std::size_t size() const { return faces_.size(); }
  const Bounds& bounds() const { return bounds_; }

  std::array<Vec3, 3> corners(std::size_t face) const {
    return {vertices_[faces_[face][0]], vertices_[faces_[face][1]], vertices_[faces_[face][2]]};
  }

  /// Replaces `found` with at least the faces whose bounds touch `region`, in no particular order.
  void find_faces(const Bounds& region, std::vector<std::uint32_t>& found) const;

  /// For a mesh that is not empty. Bullet only reads it.
  btBvhTriangleMeshShape& bullet_shape() const;

  /// The face that Bullet names by a part and an index in it.
  static std::uint32_t face_of(int part, int index);

 private:
  struct Tree;

  std::vector<Vec3> vertices_;
  std::vector<Face> faces_;
  Bounds bounds_;
  std::unique_ptr<Tree> tree_;
};

}  // namespace lagbench
