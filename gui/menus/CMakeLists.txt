target_sources(raystack_widgets PRIVATE
    actions.cpp add_menu.cpp command_menu.cpp edit_menu.cpp file_menu.cpp help_menu.cpp object_menu.cpp
    render_menu.cpp select_menu.cpp shortcut_sheet.cpp view_menu.cpp)
