raystack_add_folders(raystack_widgets .)
