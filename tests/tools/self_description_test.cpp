#include <gmock/gmock.h>
#include "tests/support/sandbox.hpp"

namespace lagbench {

namespace {

TEST(Completion, OffersCommandsAndThenTheirOptions) {
  const Sandbox folder;
  ASSERT_EQ(folder.shell("lagbench completion bash > lagbench.bash").status, 0);
  const auto offers = [&](const std::string& words, int current) {
    return folder
        .shell("bash -c 'source lagbench.bash; COMP_WORDS=(lagbench " + words +
               ") COMP_CWORD=" + std::to_string(current) + "; _lagbench; echo ${COMPREPLY[*]}'")
        .out;
  };
  EXPECT_EQ(offers("sw", 1), "sweep\n");
  EXPECT_EQ(offers("accept --pr", 2), "--prune\n");
  EXPECT_EQ(offers("run --pr", 2), "\n");
  EXPECT_EQ(folder.shell("lagbench completion csh").status, 2);
}

TEST(ManPage, HasEachCommandWithItsOptionsAndExample) {
  const std::string page = Sandbox().shell("lagbench man").out;
  EXPECT_THAT(page, testing::HasSubstr(".SS check [PATH...]\n"));
  EXPECT_THAT(page, testing::HasSubstr(R"(\-\-fail\-on)"));
  EXPECT_THAT(page, testing::HasSubstr(R"(lagbench \&shrink )"));
}

}  // namespace

}  // namespace lagbench
