# This folder is GPL-3.0-or-later (see LICENSE), because it links QCustomPlot.
find_package(Qt6 6.4 REQUIRED GLOBAL COMPONENTS Widgets PrintSupport Svg Test)
find_package(QCustomPlotQt6 REQUIRED GLOBAL)
set(CMAKE_AUTOMOC ON)
add_compile_options($<$<CONFIG:Release>:-O1>) # nothing here is hot, and Qt's headers are slow to optimise

# The editor without its widgets.
add_library(raystack_session STATIC
    style/text.cpp
    worker/analysed_capture.cpp worker/failure.cpp worker/file_access.cpp worker/picture.cpp
    worker/render_link.cpp worker/worker_process.cpp
    model/clipboard.cpp model/document.cpp model/inspection.cpp model/live_render.cpp model/picker.cpp
    model/ray_path.cpp model/selection.cpp model/session.cpp model/stack_rows.cpp model/tree_rows.cpp)
target_include_directories(raystack_session PUBLIC .)
target_compile_definitions(raystack_session PUBLIC QT_NO_SIGNALS_SLOTS_KEYWORDS) # "slots" is our word too
target_link_libraries(raystack_session
    PUBLIC raystack_edit raystack_format raystack_protocol raystack_inspector raystack_display Qt6::Gui)

add_library(raystack_widgets STATIC
    style/label.cpp style/swatch.cpp style/theme.cpp
    views/backdrop.cpp views/clay.cpp views/compass.cpp views/observer.cpp views/observer_view.cpp
    views/overlays.cpp views/render_view.cpp views/viewport.cpp
    panels/capture_summary.cpp panels/lane_delegate.cpp panels/panel.cpp panels/ray_table.cpp
    panels/ray_text.cpp panels/ray_tree_panel.cpp panels/sample_chooser.cpp panels/stack_panel.cpp
    panels/stack_view.cpp panels/throughput_panel.cpp panels/values_panel.cpp
    window/action_lists.cpp window/dock.cpp window/first_hint.cpp window/main_window.cpp
    window/notice_bar.cpp window/status_bar.cpp window/workspaces.cpp)
target_link_libraries(raystack_widgets
    PUBLIC raystack_session Qt6::Widgets PRIVATE Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)

foreach(folder fields files log menus outliner properties screenshots tools)
    add_subdirectory(${folder})
endforeach()
raystack_compile_by_folder(raystack_session)
raystack_compile_by_folder(raystack_widgets)

file(GLOB resources CONFIGURE_DEPENDS ../resources/icons/*.svg ../resources/theme/*.qss)
qt_add_resources(raystack_widgets resources PREFIX / BASE ../resources FILES ${resources})

add_executable(raystack-editor
    app/application.cpp app/command_line.cpp app/editor.cpp app/main.cpp app/outcome.cpp app/termination.cpp)
target_link_libraries(raystack-editor PRIVATE raystack_widgets raystack_options)
set_property(SOURCE app/command_line.cpp PROPERTY COMPILE_DEFINITIONS
    RAYSTACK_SCENES_DIR="${PROJECT_SOURCE_DIR}/scenes")
add_dependencies(raystack-editor raystack) # its worker
raystack_compile_by_folder(raystack-editor)
