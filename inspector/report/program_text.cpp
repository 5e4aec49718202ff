#include "report/program_report.h"

#include "report/table.h"
#include "report/text_report.h"

#include <fmt/format.h>

#include <algorithm>

namespace raystack {
namespace {

std::string movements_text(const Capture& capture) {
    std::vector<TableRow> rows;
    for (const Movement& movement : capture.program->movements) {
        rows.push_back({capture.launches[movement.launch].site.name, movement.variant,
                        movement.moved > 0 ? counted(movement.moved, "element") + " moved"
                                           : "rounding only, in " + counted(movement.rounded, "element"),
                        fmt::format("{}[{}] is {:.9g}, not {:.9g}", movement.array, movement.index,
                                    movement.after, movement.before)});
    }
    if (!rows.empty()) return "\nRepeated from the same inputs:\n" + text_table(rows, "  ");
    return capture.program->wants_repeats ? "\nNo Tracked array changed when its launch was repeated.\n" : "";
}

std::string summary_of_run(const Capture& capture) {
    const ProgramRun& program = *capture.program;
    std::vector<std::string> kernels;
    for (const KernelSummary& kernel : kernels_of(capture))
        kernels.push_back(printable(kernel.shape.site.name) +
                          (kernel.launches > 1 ? fmt::format(" x{}", kernel.launches) : ""));
    std::string text = fmt::format(
        "Ran {} on {} ({})\n", kernels.empty() ? "no kernel" : fmt::format("{}", fmt::join(kernels, ", ")),
        printable(capture.device), printable(capture.device_name));
    for (const PublishedImage& image : program.images) {
        text += fmt::format("Image \"{}\", {}x{}", printable(image.name), image.width, image.height);
        if (const auto at = capture.pixel;
            at && at->x >= 0 && at->y >= 0 && at->x < image.width && at->y < image.height)
            text += fmt::format(": pixel {},{} = {}", at->x, at->y,
                                to_text(image.pixels[std::size_t{1} * at->y * image.width + at->x]));
        text += "\n";
    }
    if (capture.dropped > 0) text += counted(capture.dropped, "record") + " did not fit.\n";
    for (const std::string& warning : program.warnings) text += "Warning: " + printable(warning) + "\n";
    return text;
}

std::string ending_of(const Capture& capture) {
    const ProgramRun& program = *capture.program;
    if (program.failure.empty() && program.finished) return "";
    const std::string cause = program.failure.empty()
                                  ? "the capture ends here: the program was stopped, or the file is cut short"
                                  : printable(program.failure);
    if (!program.failed_launch) return "\nNot finished: " + cause + "\n";
    const Site& site = capture.launches[*program.failed_launch].site;
    return fmt::format("\nLaunch {} of {} ({}) did not finish: {}\n", *program.failed_launch,
                       printable(site.name), short_place(site), cause);
}

} // namespace

std::string outcome_text(const Capture& capture) {
    const std::vector<Finding> findings = findings_of(capture);
    std::string text = summary_of_run(capture) + ending_of(capture) + "\n" + text_report(findings);
    for (const ElementHistory& history : capture.program->histories) {
        const Finding* finding = finding_about(history, findings);
        if (history.was_asked_for || finding != nullptr)
            text += "\n" + element_text(capture, history, finding);
    }
    return text + movements_text(capture);
}

} // namespace raystack
