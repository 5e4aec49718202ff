// A condition, which is then followed through a program's capture.
#include "fuzz/targets.h"

#include "capture/journal.h"
#include "report/look_report.h"

namespace raystack::fuzz {
namespace {

bool run_condition(std::string_view input) try {
    static const Capture capture = read_journal(small_journal());
    insist(!answers_text(capture, {.until = parse_condition(input)}, {}).empty(),
           "a condition has no answer");
    return true;
} catch (const ConditionError& error) {
    insist(error.offset() <= input.size(), "a refusal points beyond the condition");
    return false;
}

Seeds condition_seeds(const std::filesystem::path& /*checkout*/) {
    return {"pdf < 1e-6", "object == floor && throughput.y >= 0.5f",
            "(depth > 1 || kind = 'shadow') && !ray.t",
            "throughput != (1, +2, nan) || throughput.length <= inf",
            R"(x[3] == 4 || end == "miss" || sample == true)"};
}

} // namespace

const Target condition_target{"condition", run_condition, condition_seeds};

} // namespace raystack::fuzz
