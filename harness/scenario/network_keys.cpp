#include <fmt/core.h>

#include "harness/io/words.hpp"
#include "harness/scenario/keys.hpp"

namespace lagbench {
namespace {

constexpr Time kLongestDelay = 1min;

Section<LinkProfile> link_keys(const Registry& registry, Direction direction) {
  Section<LinkProfile> keys;
  keys.form().shorthand = "preset";
  const std::vector<std::string> presets = names_of(registry.networks);
  keys.add("preset", form::choice(presets), "A named link to start from.",
           [&registry, presets, direction](const Node& node, LinkProfile& link) {
             const NetworkPreset& preset = registry.networks[read_choice(node, presets)];
             link = direction == Direction::kUplink ? preset.up : preset.down;
           })
      .by_default(presets.front());

  keys.add("delay", &LinkProfile::delay, form::time(0s, kLongestDelay), "One way.").rival = "rtt";
  const Form round_trip = form::time(0s, 2 * kLongestDelay);
  keys.add("rtt", round_trip, "The round trip: sets delay to half of it.",
           [round_trip](const Node& node, LinkProfile& link) {
             read_into(link.delay, node, round_trip);
             link.delay /= 2;
           })
      .rival = "delay";
  keys.add("jitter", &LinkProfile::jitter, form::time(0s, kLongestDelay),
           "Each delay is drawn evenly from delay - jitter to delay + jitter, and is at least 0.");
  keys.add("keep_order", &LinkProfile::keep_order, form::flag(),
           "A slow packet holds up those behind it. False lets jitter reorder them.");
  keys.add("loss", &LinkProfile::loss, form::chance(), "The share of packets lost in the long run.");

  Form burst = form::number("packets", 1, 1e6);
  burst.choices = {"independent"};
  keys.add("loss_burst", burst, "The mean number of packets lost in a row.",
           [burst](const Node& node, LinkProfile& link) {
             link.loss_burst.reset();
             if (!find_keyword(node.text, burst.choices)) read_into(link.loss_burst, node, burst);
           })
      .by_default(burst.choices.front());
  keys.add("duplicate", &LinkProfile::duplicate, form::chance(), "The share of delivered packets that arrive twice.");
  return keys;
}

/// The entry for `key` that counts: the direction's own before the shared one.
const Node* last_given(const Node& map, const Node* own, std::string_view key) {
  const Node* entry = own != nullptr ? own->find(key) : nullptr;
  return entry != nullptr ? entry : map.find(key);
}

void check_loss_burst(const LinkProfile& link, const Node& blamed) {
  if (!link.loss_burst) return;
  if (link.loss == 1)
    throw blamed.error("asks for bursts at 100% loss; lower the loss, or write loss_burst: independent");
  const double shortest = shortest_loss_burst(link.loss);
  if (*link.loss_burst < shortest * (1 - 1e-12)) {
    throw blamed.error(
        fmt::format("cannot be met: at {:g}% loss the mean run is at least {:.4g} packets; raise "
                    "loss_burst, or write loss_burst: independent",
                    link.loss * 100, shortest));
  }
}

void read_direction(const Node& map, const Registry& registry, Direction direction, LinkProfile& link) {
  const Section<LinkProfile> keys = link_keys(registry, direction);
  const Node* own = map.find(name_of(direction));
  keys.read(map, link);
  if (own != nullptr) keys.read(*own, link);

  const Node* blamed = last_given(map, own, "loss_burst");
  if (blamed == nullptr) blamed = last_given(map, own, "loss");
  check_loss_burst(link, blamed != nullptr ? *blamed : map);
}

}  // namespace

Form network_form(const Registry& registry) {
  Section<LinkProfile> keys = link_keys(registry, Direction::kUplink);
  const Form one_way = form::repeating("network", keys.form());
  keys.add("up", one_way, "Overrides for packets from a client to the server.");
  keys.add("down", one_way, "Overrides for packets from the server to a client.");
  return keys.form();
}

void read_network(const Node& map, const Registry& registry, Network& network, Warnings& warnings) {
  read_direction(map, registry, Direction::kUplink, network.up);
  read_direction(map, registry, Direction::kDownlink, network.down);

  const Node* jitter = map.find("jitter");
  if (jitter != nullptr && (network.up.jitter > network.up.delay || network.down.jitter > network.down.delay)) {
    warnings.push_back(jitter->warning("is more than the delay; delays below 0 become 0, which raises their mean"));
  }
}

}  // namespace lagbench
