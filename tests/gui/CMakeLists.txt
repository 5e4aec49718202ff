raystack_test(gui_test OWN_MAIN
    SOURCES driver.cpp main.cpp workshop.cpp files_test.cpp history_test.cpp inspection_test.cpp layout_test.cpp
        names_test.cpp navigation_test.cpp objects_test.cpp program_test.cpp render_test.cpp soak_test.cpp
        transform_test.cpp whole_job_test.cpp
    LIBRARIES raystack_widgets Qt6::Test)
target_compile_definitions(gui_test PRIVATE RAYSTACK_BIN_DIR="$<TARGET_FILE_DIR:raystack-editor>")
add_dependencies(gui_test raystack-editor)

raystack_test(live_render_test SOURCES live_render_test.cpp LIBRARIES raystack_session raystack_stage Qt6::Test)
target_compile_definitions(live_render_test PRIVATE RAYSTACK_BIN_DIR="$<TARGET_FILE_DIR:raystack>")
add_dependencies(live_render_test raystack)
if(CMAKE_CXX_FLAGS MATCHES sanitize=thread) # these names are Qt 6.4's
    set(activate _ZN11QMetaObject8activateEP7QObjectPKS_iPPv)
    set(invoke _ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
    target_sources(live_render_test PRIVATE visible_queue.cpp)
    set_property(SOURCE visible_queue.cpp
        PROPERTY COMPILE_DEFINITIONS RAYSTACK_ACTIVATE="${activate}" RAYSTACK_INVOKE="${invoke}")
    target_link_options(live_render_test PRIVATE LINKER:--wrap=${activate},--wrap=${invoke})
endif()
foreach(folder compare files find kernel look machine panels program screenshots share)
    add_subdirectory(${folder})
endforeach()
raystack_compile_by_folder(gui_test)
