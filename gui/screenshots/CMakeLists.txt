target_sources(raystack_session PRIVATE
    background_link.cpp background_render.cpp numbered_file.cpp shot.cpp shot_saver.cpp)
target_link_libraries(raystack_session PRIVATE raystack_image)
target_sources(raystack_widgets PRIVATE
    background_strip.cpp plot.cpp screenshot_menu.cpp screenshots.cpp shot_dialog.cpp size_fields.cpp)
