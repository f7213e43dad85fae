#include <fmt/core.h>

#include <utility>

#include "harness/scenario/keys.hpp"

namespace lagbench {
namespace {

constexpr std::size_t kMostSolids = 100'000;
constexpr double kLeastSize = 0.001;

struct Shape {
  enum class Type : std::uint8_t { kBox, kRamp, kStairs };

  Type type = Type::kBox;
  std::optional<Vec3> min;
  std::optional<Vec3> max;
  std::optional<Vec3> center;
  std::optional<Vec3> size;
  Rotation rotation;
  Vec3 from;
  Vec3 to;
  double width = 0;
  int steps = 0;
};

struct LevelSettings {
  bool floor = true;
  Collision collision = Collision::kExact;
};

Section<Rotation> rotation_keys() {
  const Form angle = form::number("degrees", -360, 360);
  Section<Rotation> keys;
  keys.form().shorthand = "yaw";
  keys.add("yaw", &Rotation::yaw, angle, "Turns its X toward Y.");
  keys.add("pitch", &Rotation::pitch, angle, "Lifts its +X end.");
  keys.add("roll", &Rotation::roll, angle, "Lowers its +Y side.");
  return keys;
}

Section<Shape> shape_keys() {
  Section<Shape> keys;
  keys.form().tag = "type";
  keys.add("type", &Shape::type, form::choice({"box", "ramp", "stairs"}), "What it is.").required();
  keys.add("min", &Shape::min, form::position(), "Its lowest corner; goes with max.").only_for({"box"});
  keys.add("max", &Shape::max, form::position(), "Its highest corner.").only_for({"box"});
  keys.add("center", &Shape::center, form::position(), "Its middle; goes with size.").only_for({"box"});
  keys.add("size", &Shape::size, form::vector("cm", kLeastSize, 2e7), "Its full lengths.").only_for({"box"});
  keys.add("rotation", rotation_keys().form(), "About its middle.",
           [](const Node& node, Shape& shape) { shape.rotation = rotation_keys().read(node); })
      .only_for({"box"});

  const std::vector<std::string> inclines{"ramp", "stairs"};
  keys.add("from", &Shape::from, form::position(), "One end of its centre line. It is solid down to the lower end.")
      .only_for(inclines)
      .required();
  keys.add("to", &Shape::to, form::position(), "The other end.").only_for(inclines).required();
  keys.add("width", &Shape::width, form::number("cm", kLeastSize, 2e7), "From side to side.")
      .only_for(inclines)
      .required();
  keys.add("steps", &Shape::steps, form::integer(1, 1000), "The first riser stands at the lower end.")
      .only_for({"stairs"})
      .required();
  return keys;
}

Section<LevelSettings> level_keys() {
  Section<LevelSettings> keys;
  keys.add("floor", &LevelSettings::floor, form::flag(), "An endless floor at z = 0.");
  keys.add("collision", &LevelSettings::collision, form::choice({"exact", "bullet"}),
           "Who computes contacts. With bullet, a run repeats exactly only on one build of Bullet.");
  keys.add("shapes", form::list(shape_keys().form()), "What stands in the level.");
  return keys;
}

Solid box_of(const Shape& shape, const Node& node) {
  if (shape.center && shape.size && !shape.min && !shape.max)
    return Solid::box(*shape.center, *shape.size, shape.rotation);
  if (!shape.min || !shape.max || shape.center || shape.size) {
    throw node.error("needs either min and max, or center and size: write one pair");
  }
  const Vec3 size = *shape.max - *shape.min;
  if (std::min({size.x, size.y, size.z}) < kLeastSize) {
    throw node.error("has no volume: make each number of max greater than that of min");
  }
  return Solid::box(*shape.min + size / 2, size, shape.rotation);
}

std::vector<Solid> solids_of(const Shape& shape, const Node& node) {
  if (shape.type == Shape::Type::kBox) return {box_of(shape, node)};
  if (length(horizontal(shape.to - shape.from)) < kLeastSize) {
    throw node.error("has no length: move from and to apart horizontally");
  }
  if (shape.type == Shape::Type::kRamp) return {Solid::ramp(shape.from, shape.to, shape.width)};
  if (std::abs(shape.to.z - shape.from.z) < kLeastSize)
    throw node.error("does not rise: give from and to different heights");
  return Solid::stairs(shape.from, shape.to, shape.width, shape.steps);
}

}  // namespace

Form level_form() { return level_keys().form(); }

Site read_level(const Node& map) {
  const LevelSettings settings = level_keys().read(map);
  std::vector<Solid> solids;
  std::vector<std::string> names;
  if (settings.floor) {
    solids.push_back(Solid::floor());
    names.emplace_back("the floor");
  }
  if (const Node* shapes = map.find("shapes")) {
    const Section<Shape> keys = shape_keys();
    for (const Node& node : shapes->children) {
      const std::vector<Solid> pieces = solids_of(keys.read(node), node);
      solids.insert(solids.end(), pieces.begin(), pieces.end());
      names.resize(solids.size(), node.path);
      if (solids.size() > kMostSolids)
        throw node.error(fmt::format("makes over {} boxes and ramps; use fewer", kMostSolids));
    }
  }
  return {std::make_shared<const Level>(std::move(solids), settings.collision), std::move(names)};
}

}  // namespace lagbench
