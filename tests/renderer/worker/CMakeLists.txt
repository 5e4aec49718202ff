raystack_test(worker_test
    LIBRARIES raystack_stage raystack_worker_client raystack_cluster raystack_remote raystack_devices)
raystack_add_folders(worker_test .)
raystack_compile_by_folder(worker_test)
