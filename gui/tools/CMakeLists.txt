target_sources(raystack_widgets PRIVATE
    gizmo.cpp manipulation.cpp modal_transform.cpp node_icons.cpp outline.cpp projector.cpp select_tool.cpp
    tool_options.h)
