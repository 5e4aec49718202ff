raystack_test(inspector_test SOURCES analysis_test.cpp files_test.cpp probe_test.cpp LIBRARIES raystack_inspector)
target_sources(inspector_test PRIVATE difference_test.cpp)
