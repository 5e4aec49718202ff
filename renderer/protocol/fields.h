// The fields of everything that crosses a pipe, listed once for both directions.
#pragma once

#include "protocol/messages.h"

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace raystack::protocol {

/// Raise it with any change to these lists, to the order of `Message`, or to the scene's parameters.
constexpr std::uint32_t protocol_version = 7;

/// `Struct`, const when it is written and mutable when it is read.
template <class Given, class Struct>
concept Is = std::same_as<std::remove_const_t<Given>, Struct>;

// Each list is a structured binding, so a field that is added to its struct and not here is a compile error.

void fields(Is<MeshData> auto& mesh, auto&& all) {
    auto& [positions, normals, tangents, uvs, colors, triangles, slots] = mesh;
    all(positions, normals, tangents, uvs[0], uvs[1], colors, triangles, slots);
}

void fields(Is<TextureData> auto& texture, auto&& all) {
    auto& [width, height, format, has_alpha, texels] = texture;
    all(width, height, format, has_alpha, texels);
}

void fields(Is<Image> auto& image, auto&& all) {
    auto& [width, height, pixels] = image;
    all(width, height, pixels);
}

void fields(Is<Transform> auto& transform, auto&& all) {
    auto& [translation, rotation, scale, shear] = transform;
    all(translation, rotation, scale, shear);
}

void fields(Is<Camera> auto& camera, auto&& all) {
    auto& [projection, fov, height, aperture_radius, focus_distance] = camera;
    all(projection, fov, height, aperture_radius, focus_distance);
}

void fields(Is<Viewpoint> auto& viewpoint, auto&& all) {
    auto& [transform, camera, width, height, see_through] = viewpoint;
    all(transform, camera, width, height, see_through);
}

void fields(Is<Sight> auto& sight, auto&& all) {
    auto& [viewpoint, width, height, clay, distance, node] = sight;
    all(viewpoint, width, height, clay, distance, node);
}

void fields(Is<Inventory> auto& inventory, auto&& all) {
    auto& [meshes, materials, textures, lights, cameras] = inventory;
    all(meshes, materials, textures, lights, cameras);
}

void fields(Is<UnreadableFile> auto& unreadable, auto&& all) {
    auto& [file, cause] = unreadable;
    all(file, cause);
}

void fields(Is<Asset> auto& message, auto&& all) {
    auto& [asset] = message;
    all(asset);
}

void fields(Is<SceneChange> auto& message, auto&& all) {
    auto& [revision, patch] = message;
    all(revision, patch);
}

void fields(Is<Open> auto& message, auto&& all) {
    auto& [path] = message;
    all(path);
}

template <class Empty>
    requires std::is_empty_v<Empty>
void fields(Empty& /*message*/, auto&& all) {
    all();
}

void fields(Is<CapturePixel> auto& message, auto&& all) {
    auto& [request, revision, samples, x, y, displayed, first_detail, detail_count] = message;
    all(request, revision, samples, x, y, displayed, first_detail, detail_count);
}

void fields(Is<Hello> auto& message, auto&& all) {
    auto& [version, device, device_name, why_not_cuda, cards, host, warnings] = message;
    all(version, device, device_name, why_not_cuda, cards, host, warnings);
}

void fields(Is<Opened> auto& message, auto&& all) {
    auto& [inventory, warnings, unreadable] = message;
    all(inventory, warnings, unreadable);
}

void fields(Is<Frame> auto& message, auto&& all) {
    auto& [revision, samples, finished, rays, seconds, flagged, image, warnings, preview, full_width,
           full_height, rounded] = message;
    all(revision, samples, finished, rays, seconds, flagged, image, warnings, preview, full_width,
        full_height, rounded);
}

void fields(Is<Captured> auto& message, auto&& all) {
    auto& [request, capture] = message;
    all(request, capture);
}

void fields(Is<Failed> auto& message, auto&& all) {
    auto& [channel, cause, file, line, trouble] = message;
    all(channel, cause, file, line, trouble);
}

void fields(Is<Look> auto& message, auto&& all) {
    auto& [eye, viewpoint] = message;
    all(eye, viewpoint);
}

void fields(Is<Sighted> auto& message, auto&& all) {
    auto& [eye, revision, sight] = message;
    all(eye, revision, sight);
}

void fields(Is<Pixel> auto& value, auto&& all) {
    auto& [x, y] = value;
    all(x, y);
}

void fields(Is<Site> auto& value, auto&& all) {
    auto& [name, file, line] = value;
    all(name, file, line);
}

void fields(Is<ThreadId> auto& value, auto&& all) {
    auto& [launch, block, thread] = value;
    all(launch, block, thread);
}

void fields(Is<LayerSpec> auto& value, auto&& all) {
    auto& [source, name, line, bounce, sample] = value;
    all(source, name, line, bounce, sample);
}

void fields(Is<Layer> auto& value, auto&& all) {
    auto& [width, height, components, values, present, labels] = value;
    all(width, height, components, values, present, labels);
}

void fields(Is<Culprit> auto& value, auto&& all) {
    auto& [site, text, depth, step, reason] = value;
    all(site, text, depth, step, reason);
}

void fields(Is<Outlier> auto& value, auto&& all) {
    auto& [pixel, sample, bright, luminance, usual, severity, culprit] = value;
    all(pixel, sample, bright, luminance, usual, severity, culprit);
}

void fields(Is<MissedRay> auto& value, auto&& all) {
    auto& [origin, direction, t_max, t_hit] = value;
    all(origin, direction, t_max, t_hit);
}

void fields(Is<NearMiss> auto& value, auto&& all) {
    auto& [verdict, object, triangle, barycentrics, t, gap, point, alpha] = value;
    all(verdict, object, triangle, barycentrics, t, gap, point, alpha);
}

void fields(Is<AskWarp> auto& value, auto&& all) {
    auto& [pixel, sample] = value;
    all(pixel, sample);
}

void fields(Is<AskMiss> auto& value, auto&& all) {
    auto& [ray, node] = value;
    all(ray, node);
}

void fields(Is<AskLayer> auto& value, auto&& all) {
    auto& [spec] = value;
    all(spec);
}

void fields(Is<CaptureBytes> auto& value, auto&& all) {
    auto& [bytes] = value;
    all(bytes);
}

void fields(Is<Refusal> auto& value, auto&& all) {
    auto& [cause] = value;
    all(cause);
}

void fields(Is<Inquire> auto& value, auto&& all) {
    auto& [request, revision, question] = value;
    all(request, revision, question);
}

void fields(Is<Withdraw> auto& value, auto&& all) {
    auto& [request] = value;
    all(request);
}

void fields(Is<Answered> auto& value, auto&& all) {
    auto& [request, progress, answer] = value;
    all(request, progress, answer);
}

void fields(Is<WatchedValue> auto& value, auto&& all) {
    auto& [site, scope, step, components, bits] = value;
    all(site, scope, step, components, bits);
}

void fields(Is<Address> auto& value, auto&& all) {
    auto& [bits] = value;
    all(bits);
}

void fields(Is<SourceFile> auto& value, auto&& all) {
    auto& [path, text] = value;
    all(path, text);
}

void fields(Is<SourceData> auto& value, auto&& all) {
    auto& [files] = value;
    all(files);
}

void fields(Is<Range> auto& value, auto&& all) {
    auto& [low, high, exclusive] = value;
    all(low, high, exclusive);
}

void fields(Is<KernelParameter> auto& value, auto&& all) {
    auto& [name, help, initial, range] = value;
    all(name, help, initial, range);
}

void fields(Is<Diagnostic> auto& value, auto&& all) {
    auto& [is_error, file, line, message] = value;
    all(is_error, file, line, message);
}

void fields(Is<BuildReport> auto& value, auto&& all) {
    auto& [succeeded, diagnostics, output, parameters, seconds, cached] = value;
    all(succeeded, diagnostics, output, parameters, seconds, cached);
}

void fields(Is<Compiling> auto& value, auto&& all) {
    auto& [revision] = value;
    all(revision);
}

void fields(Is<Built> auto& value, auto&& all) {
    auto& [revision, report] = value;
    all(revision, report);
}

void fields(Is<Faulted> auto& value, auto&& all) {
    auto& [cause, file, line, capture] = value;
    all(cause, file, line, capture);
}

void fields(Is<Piece> auto& value, auto&& all) {
    auto& [lane, first, last, bytes] = value;
    all(lane, first, last, bytes);
}

void fields(Is<Receipt> auto& value, auto&& all) {
    auto& [pieces] = value;
    all(pieces);
}

void fields(Is<Parcel> auto& value, auto&& all) {
    auto& [bytes] = value;
    all(bytes);
}

/// Without what only a user's program has.
void fields(Is<Finding> auto& finding, auto&& all) {
    all(finding.kind, finding.site, finding.message, finding.thread, finding.count, finding.pixel,
        finding.sample, finding.pixels, finding.position, finding.lead);
}

/// The last value of each enum, past which a reader refuses.
constexpr Channel last_of(Channel /*any*/) {
    return Channel::Capture;
}
constexpr Trouble last_of(Trouble /*any*/) {
    return Trouble::LinkDown;
}
constexpr FindingKind last_of(FindingKind /*any*/) {
    return FindingKind::ShapeDependent;
}
constexpr LayerSpec::Source last_of(LayerSpec::Source /*any*/) {
    return LayerSpec::Source::Variance;
}
constexpr NearMiss::Verdict last_of(NearMiss::Verdict /*any*/) {
    return NearMiss::Verdict::Absent;
}
constexpr Eye last_of(Eye /*any*/) {
    return Eye::Camera;
}
constexpr Projection last_of(Projection /*any*/) {
    return Projection::Orthographic;
}
constexpr TexelFormat last_of(TexelFormat /*any*/) {
    return TexelFormat::Float;
}

} // namespace raystack::protocol
