// How each program was last run, kept in the user's settings.
#pragma once

#include "model/program_spec.h"

#include <vector>

namespace raystack::gui {

/// The latest first.
std::vector<ProgramSpec> remembered_programs();
void remember_program(const ProgramSpec& spec);

/// As it was last run, or else in its own folder with no arguments.
ProgramSpec spec_for_program(const std::filesystem::path& file);

} // namespace raystack::gui
