#include <fmt/core.h>

#include <utility>

#include "harness/scenario/keys.hpp"

namespace lagbench {
namespace {

constexpr std::size_t kMostSolids = 100'000;
constexpr double kLeastSize = 0.001;

struct Shape {
  enum class Type : std::uint8_t { kBox, kRamp, kStairs, kWater, kVolume, kLadder };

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
  bool standable = true;
  int priority = 0;
};

struct LevelSettings {
  bool floor = true;
  Collision collision = Collision::kExact;
  Medium default_volume;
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

Section<Medium> medium_keys() {
  Section<Medium> keys;
  keys.add("gravity_z", &Medium::gravity_z, form::number("cm/s2", -100'000, 100'000), "Negative is down.");
  keys.add("terminal_velocity", &Medium::terminal_velocity, form::number("cm/s", 0, 100'000), "The fastest fall.");
  keys.add("fluid_friction", &Medium::fluid_friction, form::number("1/s", 0, 1000),
           "Half of it drags on swimming and flying.");
  return keys;
}

void add_volume_keys(Section<Shape>& keys) {
  const std::vector<std::string> volumes{"water", "volume"};
  keys.add("priority", &Shape::priority, form::integer(-1000, 1000),
           "Where volumes overlap the highest rules, and then the later.")
      .only_for(volumes);
  for (const Section<Medium> medium = medium_keys(); const Form& key : medium.form().parts) {
    keys.add(key.name, key, key.help).only_for(volumes).by_default("the default volume's");
  }
}

Section<Shape> shape_keys() {
  const std::vector<std::string> boxes{"box", "water", "volume", "ladder"};
  Section<Shape> keys;
  keys.form().tag = "type";
  keys.add("type", &Shape::type, form::choice({"box", "ramp", "stairs", "water", "volume", "ladder"}),
           "What it is. The last three block nothing.")
      .required();
  keys.add("min", &Shape::min, form::position(), "Its lowest corner; goes with max.").only_for(boxes);
  keys.add("max", &Shape::max, form::position(), "Its highest corner.").only_for(boxes);
  keys.add("center", &Shape::center, form::position(), "Its middle; goes with size.").only_for(boxes);
  keys.add("size", &Shape::size, form::vector("cm", kLeastSize, 2e7), "Its full lengths.").only_for(boxes);
  keys.add("rotation", rotation_keys().form(), "About its middle.",
           [](const Node& node, Shape& shape) { shape.rotation = rotation_keys().read(node); })
      .only_for(boxes);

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
  keys.add("standable", &Shape::standable, form::flag(), "False makes a character on top of it hop off.")
      .only_for({"box", "ramp", "stairs"});
  add_volume_keys(keys);
  return keys;
}

Section<LevelSettings> level_keys() {
  Section<LevelSettings> keys;
  keys.add("floor", &LevelSettings::floor, form::flag(), "An endless floor at z = 0.");
  keys.add("collision", &LevelSettings::collision, form::choice({"exact", "bullet"}),
           "Who computes contacts. With bullet, a run repeats exactly only on one build of Bullet.");
  keys.add("default_volume", medium_keys().form(), "What holds outside all volumes.",
           [](const Node& node, LevelSettings& level) { level.default_volume = medium_keys().read(node); });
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

Volume volume_of(const Shape& shape, const Node& node, const Medium& default_volume) {
  Volume volume{box_of(shape, node), default_volume, shape.priority,
                shape.type == Shape::Type::kLadder ? "ladder" : ""};
  medium_keys().read(node, volume.medium);
  volume.medium.water = shape.type == Shape::Type::kWater;
  if (volume.box.axes().z != kUp && shape.type != Shape::Type::kVolume)
    throw node.error("must be upright: give it only a yaw");
  return volume;
}

}  // namespace

Form level_form() { return level_keys().form(); }

Site read_level(const Node& map) {
  const LevelSettings settings = level_keys().read(map);
  Site site;
  std::vector<Solid> solids;
  std::vector<Volume> volumes;
  if (settings.floor) {
    solids.push_back(Solid::floor());
    site.solid_names.emplace_back("the floor");
  }
  const Section<Shape> keys = shape_keys();
  for (const Node& node : map.find_or_empty("shapes").children) {
    const Shape shape = keys.read(node);
    if (shape.type >= Shape::Type::kWater) {
      site.tags.push_back(volumes.emplace_back(volume_of(shape, node, settings.default_volume)).tag);
      continue;
    }
    for (Solid& piece : solids_of(shape, node)) solids.push_back(piece.set_standable(shape.standable));
    site.solid_names.resize(solids.size(), node.path);
    if (solids.size() > kMostSolids)
      throw node.error(fmt::format("makes over {} boxes and ramps; use fewer", kMostSolids));
  }
  site.level =
      std::make_shared<const Level>(std::move(solids), settings.collision, std::move(volumes), settings.default_volume);
  return site;
}

}  // namespace lagbench
