add_executable(raystack
    main.cpp
    commands/diff.cpp commands/import.cpp commands/info.cpp commands/render.cpp commands/scan.cpp
    commands/serve.cpp commands/show.cpp commands/trace.cpp
    shell/job.cpp shell/output.cpp shell/parser.cpp shell/progress.cpp)
target_include_directories(raystack PRIVATE .)
target_link_libraries(raystack PRIVATE
    raystack_format raystack_image raystack_import raystack_options raystack_render
    raystack_worker raystack_devices TBB::tbb)
