#include "app/outcome.h"

#include "report/json_report.h"
#include "report/text_report.h"
#include "support/error.h"

#include <nlohmann/json.hpp>

#include <cstdio>

namespace raystack::gui {
namespace {

void print(const Json& report) {
    std::puts(report.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
}

ExitCode report_error(const Error& error, bool json, ExitCode code) {
    if (json) {
        print(json_report(error));
    } else {
        std::fprintf(stderr, "raystack-editor: %s\n", printable(error.what()).c_str());
    }
    return code;
}

} // namespace

ExitCode report_failure(const Failure& failure, bool json) {
    try {
        std::rethrow_exception(failure);
    } catch (const InputError& error) {
        return report_error(error, json, BadInput);
    } catch (const Error& error) {
        return report_error(error, json, ProgramFailure);
    } catch (const std::exception& error) {
        return report_error(Error(error.what()), json, ProgramFailure);
    }
}

void report_screenshot(const std::filesystem::path& path, const Capture& capture,
                       const std::vector<std::string>& warnings, bool json) {
    if (json) {
        print({{"screenshot", path.string()},
               {"device", capture.device},
               {"pixel", capture.pixel ? Json{capture.pixel->x, capture.pixel->y} : Json()},
               {"verified", capture.verified ? Json(*capture.verified) : Json()},
               {"warnings", warnings}});
        return;
    }
    for (const std::string& warning : warnings)
        std::fprintf(stderr, "raystack-editor: warning: %s\n", printable(warning).c_str());
    std::puts(path.c_str());
}

} // namespace raystack::gui
