#include "program/remembered_programs.h"

#include "style/text.h"

#include <QDir>
#include <QSettings>

namespace raystack::gui {
namespace {

constexpr const char* programs_key = "programs";
constexpr qsizetype most_remembered_programs = 50;

} // namespace

std::vector<ProgramSpec> remembered_programs() {
    std::vector<ProgramSpec> specs;
    for (const QVariant& entry : QSettings().value(programs_key).toList()) {
        const QVariantMap map = entry.toMap();
        specs.push_back({to_path(map["target"].toString()), map["arguments"].toString(),
                         to_path(map["folder"].toString()), map["environment"].toString(),
                         map["build"].toString(), map["flags"].toString(), map["shapes"].toBool(),
                         map["sends_folder"].toBool()});
    }
    return specs;
}

void remember_program(const ProgramSpec& spec) {
    QSettings settings;
    QVariantList list = settings.value(programs_key).toList();
    list.removeIf([&](const QVariant& entry) { return entry.toMap()["target"] == from_path(spec.target); });
    list.prepend(QVariantMap{{"target", from_path(spec.target)},
                             {"arguments", spec.arguments},
                             {"folder", from_path(spec.folder)},
                             {"environment", spec.environment},
                             {"build", spec.build},
                             {"flags", spec.flags},
                             {"shapes", spec.shapes},
                             {"sends_folder", spec.sends_folder}});
    settings.setValue(programs_key, list.mid(0, most_remembered_programs));
}

ProgramSpec spec_for_program(const std::filesystem::path& file) {
    const std::filesystem::path target =
        to_path(QDir::cleanPath(QDir::current().absoluteFilePath(from_path(file))));
    for (const ProgramSpec& known : remembered_programs())
        if (known.target == target) return known;
    return {.target = target, .folder = target.parent_path()};
}

} // namespace raystack::gui
