target_sources(raystack_widgets PRIVATE
    node_delegate.cpp node_marks.cpp node_rows.cpp outliner_model.cpp outliner_panel.cpp outliner_view.cpp
    parent_drag.cpp)
