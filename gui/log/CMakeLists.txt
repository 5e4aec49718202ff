target_sources(raystack_widgets PRIVATE history_panel.cpp log_panel.cpp log_view.cpp)
