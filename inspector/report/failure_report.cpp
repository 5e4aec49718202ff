#include "report/failure_report.h"

#include "report/json_report.h"
#include "report/text_report.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>

namespace raystack {
namespace {

std::pair<Error, ExitCode> classify(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const InputError& error) {
        return {error, BadInput};
    } catch (const Error& error) {
        return {error, ProgramFailure};
    } catch (const std::bad_alloc&) {
        return {Error("out of memory"), ProgramFailure};
    } catch (const std::exception& error) {
        return {Error(error.what()), ProgramFailure};
    }
}

} // namespace

bool asks_for_json(std::span<char* const> words) noexcept {
    return std::ranges::any_of(words, [](std::string_view word) { return word == "--json"; });
}

ExitCode report_failure(const std::exception_ptr& failure, const char* program, bool json) noexcept {
    try {
        const auto [error, code] = classify(failure);
        if (json) {
            std::puts(json_report(error).dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
        } else {
            std::fprintf(stderr, "%s: %s\n", program, printable(error.what()).c_str());
        }
        return code;
    } catch (...) { // even the message could not be made
        return ProgramFailure;
    }
}

} // namespace raystack
