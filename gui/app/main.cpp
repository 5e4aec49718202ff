#include "app/editor.h"
#include "app/ssh_question.h"
#include "report/failure_report.h"
#include "worker/worker_command.h"

int main(int argc, char** argv) {
    using namespace raystack;
    try {
        if (argc == 2 && qEnvironmentVariableIsSet(gui::asking_variable))
            return gui::ask_for_ssh(argv[1]) ? Done : Found;
        if (const auto line = gui::parse_command_line(argc, argv)) gui::run_editor(*line);
        return Done;
    } catch (...) {
        return report_failure(std::current_exception(), "raystack-editor",
                              asks_for_json(std::span(argv, argc)));
    }
}
