target_sources(raystack_session PRIVATE
    asset_loader.cpp autosave.cpp errands.cpp file_names.cpp file_role.cpp file_watch.cpp files.cpp
    fingerprint.cpp importer.cpp opener.cpp reading.cpp recent_files.cpp recovery_file.cpp saver.cpp)
target_sources(raystack_widgets PRIVATE
    banner.cpp file_banners.cpp file_commands.cpp file_dialogs.cpp file_drops.cpp progress_strip.cpp
    question.cpp relink_dialog.cpp)
