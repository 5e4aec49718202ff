target_sources(raystack_widgets PRIVATE
    binding.cpp chooser.cpp color_picker.cpp controls.cpp form.cpp key_capture.cpp number_box.cpp
    number_fields.cpp number_text.cpp path_field.cpp plain_fields.cpp reference_field.cpp scrub.cpp
    section.cpp text_box.cpp value_field.cpp)
