raystack_add_folders(gui_test .)
