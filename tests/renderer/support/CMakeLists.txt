add_library(raystack_worker_client STATIC worker_client.cpp)
target_include_directories(raystack_worker_client PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(raystack_worker_client PUBLIC raystack_worker)

add_library(raystack_stage STATIC stage.cpp)
target_include_directories(raystack_stage PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(raystack_stage PUBLIC raystack_scene)
