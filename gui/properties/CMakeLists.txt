target_sources(raystack_widgets PRIVATE
    material_page.cpp material_slots.cpp object_page.cpp page.cpp properties_panel.cpp
    render_settings_panel.cpp scene_panel.cpp)
