#pragma once

#include "shell/arguments.h"

namespace raystack::cli {

ExitCode run_render(const Arguments& arguments);
ExitCode run_trace(const Arguments& arguments);
ExitCode run_scan(const Arguments& arguments);
ExitCode run_layer(const Arguments& arguments);
ExitCode run_warp(const Arguments& arguments);
ExitCode run_miss(const Arguments& arguments);
ExitCode run_compare(const Arguments& arguments);
ExitCode run_info(const Arguments& arguments);
ExitCode run_import(const Arguments& arguments);
ExitCode run_show(const Arguments& arguments);
ExitCode run_diff(const Arguments& arguments);
ExitCode run_probe(const Arguments& arguments);
ExitCode run_doctor(const Arguments& arguments);
ExitCode run_serve(const Arguments& arguments);

} // namespace raystack::cli
