raystack_test(format_test LIBRARIES raystack_format ZLIB::ZLIB)
raystack_add_folders(format_test .)
raystack_compile_by_folder(format_test)
