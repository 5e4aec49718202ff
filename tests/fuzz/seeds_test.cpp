// Keeps the fuzzers working: a seed that is refused would leave what lies behind the refusal unfuzzed.
#include "fuzz/targets.h"

#include "support/places.h"

namespace raystack::fuzz {
namespace {

TEST(Fuzzers, AcceptTheirSeedsAndRefuseSomeThatAreCutShort) {
    for (const Target* target : targets) {
        int refused = 0;
        for (int number = 0; const std::string& seed : target->seeds(test::source_path(""))) {
            EXPECT_TRUE(target->run(seed)) << target->name << " seed " << number;
            refused += target->run(std::string_view(seed).substr(0, seed.size() / 2)) ? 0 : 1;
            ++number;
        }
        EXPECT_GT(refused, 0) << target->name;
    }
}

} // namespace
} // namespace raystack::fuzz
