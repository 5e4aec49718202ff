#include "app/editor.h"
#include "report/failure_report.h"

int main(int argc, char** argv) {
    using namespace raystack;
    try {
        if (const auto line = gui::parse_command_line(argc, argv)) gui::run_editor(*line);
        return Done;
    } catch (...) {
        return report_failure(std::current_exception(), "raystack-editor",
                              asks_for_json(std::span(argv, argc)));
    }
}
