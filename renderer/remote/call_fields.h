// The fields of the calls, listed as in protocol/fields.h.
#pragma once

#include "remote/calls.h"
#include "resume/harvest_fields.h"

namespace raystack::protocol {

template <class T>
    requires std::same_as<T, Launch> || std::same_as<T, probe::Control> || std::same_as<T, Gaze> ||
                 std::same_as<T, kernel::SceneView>
inline constexpr bool is_plain<T> = true;

void fields(Is<Recording> auto& value, auto&& all) {
    auto& [sites, records, dropped] = value;
    all(sites, records, dropped);
}

void fields(Is<Developed> auto& value, auto&& all) {
    auto& [image, rays, flagged] = value;
    all(image, rays, flagged);
}

void fields(Is<remote::Greeting> auto& value, auto&& all) {
    auto& [device, cpu_threads] = value;
    all(device, cpu_threads);
}

void fields(Is<remote::Welcome> auto& value, auto&& all) {
    auto& [identity, hello, source_root, kept] = value;
    all(identity, hello, source_root, kept);
}

void fields(Is<remote::Offer> auto& value, auto&& all) {
    auto& [hash, asset] = value;
    all(hash, asset);
}

void fields(Is<remote::LoadScene> auto& value, auto&& all) {
    auto& [scene, assets, change] = value;
    all(scene, assets, change);
}

void fields(Is<remote::Loaded> auto& value, auto&& all) {
    auto& [view, warnings, object_nodes, object_names, material_names, light_names] = value;
    all(view, warnings, object_nodes, object_names, material_names, light_names);
}

void fields(Is<remote::Build> auto& value, auto&& all) {
    auto& [scene, for_probe, patience] = value;
    all(scene, for_probe, patience);
}

void fields(Is<remote::MakeFilm> auto& value, auto&& all) {
    auto& [film, window] = value;
    all(film, window);
}

void fields(Is<remote::Expose> auto& value, auto&& all) {
    auto& [film, scene, launches, control] = value;
    all(film, scene, launches, control);
}

void fields(Is<remote::Exposed> auto& value, auto&& all) {
    auto& [seconds, recording] = value;
    all(seconds, recording);
}

void fields(Is<remote::Develop> auto& value, auto&& all) {
    auto& [film, samples] = value;
    all(film, samples);
}

void fields(Is<remote::ReadSums> auto& value, auto&& all) {
    auto& [film] = value;
    all(film);
}

void fields(Is<remote::RestoreSums> auto& value, auto&& all) {
    auto& [film, sums] = value;
    all(film, sums);
}

void fields(Is<remote::LookAt> auto& value, auto&& all) {
    auto& [scene, gaze, area] = value;
    all(scene, gaze, area);
}

void fields(Is<remote::Looked> auto& value, auto&& all) {
    auto& [seconds, pixels] = value;
    all(seconds, pixels);
}

void fields(Is<remote::Forget> auto& value, auto&& all) {
    auto& [handle] = value;
    all(handle);
}

void fields(Is<remote::BuildFailed> auto& value, auto&& all) {
    auto& [report] = value;
    all(report);
}

void fields(Is<remote::Fault> auto& value, auto&& all) {
    auto& [deed, launch, active, on_gpu, recording] = value;
    all(deed, launch, active, on_gpu, recording);
}

void fields(Is<remote::SentFile> auto& value, auto&& all) {
    auto& [content, executable, modified] = value;
    all(content, executable, modified);
}

void fields(Is<remote::RunProbe> auto& value, auto&& all) {
    auto& [words, folder, files, outputs, builds, live] = value;
    all(words, folder, files, outputs, builds, live);
}

void fields(Is<remote::ProbeFile> auto& value, auto&& all) {
    auto& [path, bytes] = value;
    all(path, bytes);
}

void fields(Is<remote::ProbeEnded> auto& value, auto&& all) {
    auto& [exit_code, printed] = value;
    all(exit_code, printed);
}

} // namespace raystack::protocol
