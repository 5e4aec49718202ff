#include "app/outcome.h"

#include "report/json_report.h"
#include "report/text_report.h"

#include <nlohmann/json.hpp>

#include <cstdio>

namespace raystack::gui {
namespace {

void print(const Json& report) {
    std::puts(report.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
}

} // namespace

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
