add_library(raystack_support STATIC
    support/compression.cpp support/error.cpp support/file.cpp support/version.cpp)
target_include_directories(raystack_support PUBLIC .)
target_link_libraries(raystack_support PUBLIC fmt::fmt PRIVATE PkgConfig::zstd)
set_property(SOURCE support/version.cpp PROPERTY COMPILE_DEFINITIONS RAYSTACK_VERSION="${PROJECT_VERSION}")

add_library(raystack_inspector STATIC
    analysis/alignment.cpp analysis/closeness.cpp analysis/difference.cpp analysis/findings.cpp
    analysis/history.cpp analysis/image_difference.cpp analysis/lineage.cpp analysis/occurrence.cpp
    analysis/output_difference.cpp analysis/output_findings.cpp analysis/ray_tree.cpp analysis/samples.cpp
    analysis/slots.cpp analysis/steps.cpp analysis/track_difference.cpp analysis/value.cpp
    capture/atomic_order.cpp
    capture/capture_file.cpp capture/event_reader.cpp capture/host_buffer.cpp capture/journal.cpp
    capture/journal_records.cpp capture/journal_writer.cpp capture/published.cpp capture/recording.cpp
    report/difference_json.cpp report/difference_text.cpp report/element_text.cpp report/failure_report.cpp
    report/finding_text.cpp report/history_report.cpp report/json_fields.cpp report/json_report.cpp
    report/program_json.cpp report/program_text.cpp report/table.cpp report/text_report.cpp
    report/tree_text.cpp report/values_text.cpp)
target_link_libraries(raystack_inspector PUBLIC raystack_probe raystack_support nlohmann_json::nlohmann_json)
