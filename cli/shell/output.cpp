#include "shell/output.h"

#include "report/history_report.h"
#include "report/text_report.h"
#include "support/error.h"
#include "support/file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace raystack::cli {

void print(const std::string& text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw InputError("cannot write to standard output");
}

void print(const Json& object) {
    print(object.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) fmt::print(stderr, "warning: {}\n", printable(warning));
}

void require_sample(const Arguments& arguments, const Capture& capture) {
    if (!arguments.sample || std::ranges::count(capture.tracks, arguments.sample, &Track::sample) > 0) return;
    std::set<int> samples;
    for (const Track& track : capture.tracks)
        if (track.sample) samples.insert(*track.sample);
    throw InputError(fmt::format("there is no sample {} among the capture's {}{}", *arguments.sample,
                                 samples.size(), samples.empty() ? "; RS_SAMPLE(i) marks them" : ""),
                     arguments.input);
}

void print_capture(const Arguments& arguments, const Capture& capture,
                   const std::vector<std::string>& warnings) {
    require_sample(arguments, capture);
    const History history =
        arguments.history ? history_of(capture, *arguments.history, arguments.sample) : History{};
    if (arguments.options.json) {
        Json report = json_report(capture, arguments.sample);
        if (!report.contains("warnings")) report["warnings"] = Json::array();
        for (const std::string& warning : warnings) report["warnings"].push_back(warning);
        if (arguments.history) report["history"] = json_report(history);
        add_answers(report, capture, arguments.look, arguments.sample);
        print(report);
    } else {
        print_warnings(warnings);
        print((arguments.look.any() ? answers_text(capture, arguments.look, arguments.sample)
                                    : text_report(capture, arguments.sample)) +
              (arguments.history ? "\n" + text_report(history) : ""));
    }
}

void require_output(const std::filesystem::path& path, std::string_view extension) {
    if (extension_of(path) != extension)
        throw InputError(fmt::format("the output must be a {} file", extension), path);
    require_writable(path);
}

} // namespace raystack::cli
