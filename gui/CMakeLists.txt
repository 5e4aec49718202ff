# This folder is GPL-3.0-or-later (see LICENSE), because it links QCustomPlot.
find_package(Qt6 6.4 REQUIRED GLOBAL COMPONENTS Widgets PrintSupport Svg Test)
find_package(QCustomPlotQt6 REQUIRED GLOBAL)
set(CMAKE_AUTOMOC ON)
add_compile_options($<$<CONFIG:Release>:-O1>) # nothing here is hot, and Qt's headers are slow to optimise

# The editor without its widgets.
add_library(raystack_session STATIC style/text.cpp)
raystack_add_folders(raystack_session model worker)
target_include_directories(raystack_session PUBLIC .)
target_compile_definitions(raystack_session PUBLIC QT_NO_SIGNALS_SLOTS_KEYWORDS) # "slots" is our word too
target_link_libraries(raystack_session
    PUBLIC raystack_edit raystack_format raystack_protocol raystack_inspector raystack_display Qt6::Gui)

add_library(raystack_widgets STATIC style/label.cpp style/swatch.cpp style/theme.cpp)
raystack_add_folders(raystack_widgets menus panels views window)
target_link_libraries(raystack_widgets
    PUBLIC raystack_session Qt6::Widgets PRIVATE Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)

foreach(folder compare fields files find kernel log look machine outliner program properties screenshots share tools)
    add_subdirectory(${folder})
endforeach()
raystack_compile_by_folder(raystack_session)
raystack_compile_by_folder(raystack_widgets)

file(GLOB resources CONFIGURE_DEPENDS ../resources/icons/*.svg ../resources/theme/*.qss)
qt_add_resources(raystack_widgets resources PREFIX / BASE ../resources FILES ${resources})

add_executable(raystack-editor
    app/application.cpp app/command_line.cpp app/editor.cpp app/main.cpp app/outcome.cpp
    app/ssh_question.cpp app/termination.cpp)
target_link_libraries(raystack-editor PRIVATE raystack_widgets raystack_options)
add_dependencies(raystack-editor raystack) # its worker
raystack_compile_by_folder(raystack-editor)
