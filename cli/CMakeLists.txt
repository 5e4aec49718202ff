add_executable(raystack
    main.cpp
    commands/diff.cpp commands/import.cpp commands/info.cpp commands/probe.cpp commands/render.cpp
    commands/scan.cpp commands/serve.cpp commands/show.cpp commands/trace.cpp
    probe/against.cpp probe/build.cpp probe/choice.cpp probe/compile_error.cpp probe/probe_report.cpp
    probe/process.cpp probe/request.cpp probe/runner.cpp probe/workspace.cpp probe/written_image.cpp
    shell/job.cpp shell/lines.cpp shell/output.cpp shell/parser.cpp shell/probe_flags.cpp shell/progress.cpp)
target_include_directories(raystack PRIVATE .)
target_link_libraries(raystack PRIVATE
    raystack_format raystack_image raystack_import raystack_options raystack_render
    raystack_worker raystack_devices TBB::tbb ${CMAKE_DL_LIBS})
add_dependencies(raystack raystack_emulate) # `raystack probe` links users' programs with it
