#include "commands/commands.h"

#include "capture/capture_file.h"
#include "image/raster_file.h"
#include "report/difference_report.h"
#include "report/table.h"
#include "shell/output.h"
#include "support/file.h"

#include <nlohmann/json.hpp>

namespace raystack::cli {
namespace {

using Input = std::variant<Capture, Raster>;

Input load_input(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    if (bytes.starts_with("RCAPTURE") || extension_of(path) == ".rcapture")
        return decode_capture(bytes, path);
    return decode_raster(bytes, path);
}

template <class Difference>
ExitCode conclude(const Arguments& arguments, const Difference& difference) {
    if (arguments.options.json) {
        print(json_report(difference));
    } else {
        print(text_table({{"A", arguments.input.string()}, {"B", arguments.other_input.string()}}, "") +
              "\n" + text_report(difference, {}) + (difference.equal() ? "A and B are equal.\n" : ""));
    }
    return difference.equal() ? Done : Found;
}

} // namespace

ExitCode run_diff(const Arguments& arguments) {
    Input a = load_input(arguments.input);
    Input b = load_input(arguments.other_input);
    if (a.index() != b.index()) {
        throw InputError("this is an image and the other is a capture; give two captures or two images",
                         std::holds_alternative<Raster>(a) ? arguments.input : arguments.other_input);
    }
    if (const Capture* capture = std::get_if<Capture>(&a))
        return conclude(arguments, compare_captures(*capture, std::get<Capture>(b), {arguments.tolerance}));

    auto& x = std::get<Raster>(a);
    auto& y = std::get<Raster>(b);
    if (x.coded != y.coded) {
        x = to_linear(std::move(x));
        y = to_linear(std::move(y));
    }
    return conclude(arguments, compare_images(x, y, arguments.tolerance));
}

} // namespace raystack::cli
