target_sources(gui_test PRIVATE
    panel_driver.cpp every_parameter_test.cpp fields_test.cpp log_test.cpp outliner_test.cpp properties_test.cpp)
