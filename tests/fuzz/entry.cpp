// libFuzzer's entry points: raystack_fuzz TARGET CHECKOUT CORPUS [-flag=value...] [INPUT...]
#include "fuzz/targets.h"

#include "support/file.h"

#include <fmt/core.h>

#include <algorithm>

namespace {

const raystack::fuzz::Target* chosen_target = nullptr;

} // namespace

/// Writes the seeds into CORPUS. libFuzzer gets the other arguments, and without an INPUT the corpus.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) { // NOLINT(readability-identifier-naming)
    char** const words = *arguments;
    for (const raystack::fuzz::Target* target : raystack::fuzz::targets)
        if (*count >= 4 && target->name == words[1]) chosen_target = target;
    if (chosen_target == nullptr) {
        fmt::print(stderr, "usage: raystack_fuzz TARGET CHECKOUT CORPUS [-flag=value...] [INPUT...]\n");
        std::exit(2);
    }
    const std::filesystem::path corpus = words[3];
    std::filesystem::create_directories(corpus);
    for (int number = 0; const std::string& seed : chosen_target->seeds(words[2]))
        raystack::write_file(corpus / fmt::format("seed-{}", number++), seed);

    const bool has_inputs =
        std::any_of(words + 4, words + *count, [](const char* word) { return *word != '-'; });
    const int taken = has_inputs ? 3 : 2;
    words[taken] = words[0];
    *arguments += taken;
    *count -= taken;
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    chosen_target->run({bytes, size});
    return 0;
}
