target_sources(gui_test PRIVATE studio.cpp background_test.cpp pictures_test.cpp reopening_test.cpp)
