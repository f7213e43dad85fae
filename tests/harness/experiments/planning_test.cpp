#include <gmock/gmock.h>

#include <map>

#include "harness/experiments/axis.hpp"
#include "harness/experiments/shard.hpp"
#include "harness/run/parallel.hpp"

namespace lagbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> values_in(const std::string& list) { return parse_grid({"a=" + list}).axes.front().values; }

TEST(Axis, TakesListsAndRangesWithUnits) {
  EXPECT_THAT(values_in("wifi, lte"), ElementsAre("wifi", "lte"));
  EXPECT_THAT(values_in("0..0.3%:0.1%,50%"), ElementsAre("0%", "0.1%", "0.2%", "0.3%", "50%"));
  EXPECT_THAT(values_in("0..1s:400ms"), ElementsAre("0ms", "400ms", "800ms"));
  EXPECT_THAT(values_in("60..-20:40"), ElementsAre("60", "20", "-20"));
  EXPECT_THAT(values_in("[1, 0],{a: 1, b: 2},'x,y',../a,1/../b"),
              ElementsAre("[1, 0]", "{a: 1, b: 2}", "'x,y'", "../a", "1/../b"));
}

TEST(Axis, SaysWhatIsWrong) {
  const std::map<std::string, std::string> complaints{{"a", "write PATH="},
                                                      {"a=1,,2", "empty"},
                                                      {"a=1,1", "1 twice"},
                                                      {"a=0..8ms", "write 0..8ms:2ms"},
                                                      {"a=0..1:0", "above 0"},
                                                      {"a=0...5:1", "cannot read"},
                                                      {"a=0..x:1", "cannot read"},
                                                      {"a=1%..5ms:1", "mixes units"},
                                                      {"a=0..1e300:1", "larger step"},
                                                      {"Seed=1,2", "--seeds"}};
  for (const auto& entry : complaints)
    EXPECT_THAT([&] { parse_grid({entry.first}); }, ThrowsMessage<InputError>(HasSubstr(entry.second)));
  EXPECT_THAT([] { parse_grid({"a_b=1", "AB=2"}); }, ThrowsMessage<InputError>(HasSubstr("varied twice")));
  EXPECT_THAT([] { parse_grid({"a=1..999:1", "b=1..999:1"}); }, ThrowsMessage<InputError>(HasSubstr("combinations")));
}

TEST(Axis, APresetDoesNotWipeOutASettingWithinIt) {
  const SettingGrid grid = parse_grid({"network.loss=1%,2%", "network=wifi,lte", "variant=a"});
  const Choice choice = grid.choice_of(1, {.overrides = {.sets = {"duration=1s", "network.jitter=0"}}});
  EXPECT_THAT(choice.overrides.sets, ElementsAre("duration=1s", "network=lte", "network.jitter=0", "network.loss=1%"));
  EXPECT_EQ(choice.variant, "a");
}

std::string shard_in(const std::string& text, std::map<std::string, std::string> variables) {
  try {
    const Shard shard = parse_shard(text, [&](const char* name) -> std::string_view { return variables[name]; });
    return std::to_string(shard.index) + " of " + std::to_string(shard.count);
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Shard, ComesFromEachSchedulersVariables) {
  const auto slurm = [](const char* id, const char* first, const char* last, const char* step) {
    return shard_in("auto", {{"SLURM_ARRAY_TASK_ID", id},
                             {"SLURM_ARRAY_TASK_MIN", first},
                             {"SLURM_ARRAY_TASK_MAX", last},
                             {"SLURM_ARRAY_TASK_STEP", step},
                             {"SLURM_ARRAY_TASK_COUNT", "4"},
                             {"CI_NODE_INDEX", "9"}});
  };
  EXPECT_EQ(slurm("0", "0", "3", "1"), "1 of 4");
  EXPECT_EQ(slurm("4", "1", "4", ""), "4 of 4");
  EXPECT_EQ(slurm("30", "10", "40", "10"), "3 of 4");
  EXPECT_THAT(slurm("2", "1", "9", "1"), HasSubstr("not one even range"));
  EXPECT_EQ(shard_in("auto/3", {{"JOB_COMPLETION_INDEX", "0"}}), "1 of 3");
  EXPECT_THAT(shard_in("auto", {{"JOB_COMPLETION_INDEX", "0"}}), HasSubstr("write auto/N"));
  EXPECT_EQ(shard_in("auto", {{"CI_NODE_INDEX", "2"}, {"CI_NODE_TOTAL", "5"}}), "2 of 5");
  EXPECT_THAT(shard_in("auto/4", {{"CI_NODE_INDEX", "2"}, {"CI_NODE_TOTAL", "5"}}), HasSubstr("runs 5 jobs"));
  EXPECT_THAT(shard_in("auto", {}), HasSubstr("none of"));
  for (const char* text : {"0/4", "5/4", "1/0", "1", "a/b", "1.5/2", "auto/", ""})
    EXPECT_THAT(shard_in(text, {}), testing::StartsWith("--shard")) << text;
}

TEST(RunInOrder, DeliversInOrderUpToTheFirstFailureAndRunsOnlyALittleAhead) {
  std::atomic<std::size_t> started = 0;
  std::size_t delivered = 0;
  const auto work = [&](std::size_t index, unsigned /*worker*/) -> Delivery {
    ++started;
    if (index >= 700) throw std::runtime_error(std::to_string(index));
    return [&, index] { EXPECT_EQ(index, delivered++); };
  };
  EXPECT_THAT([&] { run_in_order(100'000, {4}, work); }, ThrowsMessage<std::runtime_error>("700"));
  EXPECT_EQ(delivered, 700U);
  EXPECT_LT(started, 1000U);
}

}  // namespace
}  // namespace lagbench
