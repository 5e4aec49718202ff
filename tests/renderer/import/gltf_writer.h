#pragma once

#include "fixture.h"

namespace raystack::test {

/// A file being put together. It starts with the corners of a quad as accessor 0, and its indices as 1.
struct Gltf {
    Gltf() {
        accessor(raw<float>({-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}), 4, "VEC3", 5126);
        accessor(raw<std::uint16_t>({0, 1, 2, 0, 2, 3}), 6, "SCALAR", 5123);
    }

    void view(const std::string& bytes, const std::string& more = "") {
        views += (views.empty() ? R"({"buffer":0,"byteOffset":)" : R"(,{"buffer":0,"byteOffset":)") +
                 std::to_string(buffer.size()) + R"(,"byteLength":)" + std::to_string(bytes.size()) + more +
                 "}";
        buffer += bytes;
        buffer.resize((buffer.size() + 3) / 4 * 4);
        ++view_count;
    }

    void accessor(const std::string& bytes, int count, const std::string& type, int component,
                  const std::string& more = "", const std::string& more_of_view = "") {
        accessors += (accessors.empty() ? R"({"bufferView":)" : R"(,{"bufferView":)") +
                     std::to_string(view_count) + R"(,"count":)" + std::to_string(count) + R"(,"type":")" +
                     type + R"(","componentType":)" + std::to_string(component) + more + "}";
        view(bytes, more_of_view);
    }

    std::string json(const std::string& uri) const {
        return R"({"asset":{"version":"2.0"},"buffers":[{)" + uri + R"("byteLength":)" +
               std::to_string(buffer.size()) + R"(}],"bufferViews":[)" + views + R"(],"accessors":[)" +
               accessors + R"(],"meshes":[)" + meshes + "]" + (rest.empty() ? "" : "," + rest) + "}";
    }

    std::string text() const {
        return json(R"("uri":"data:application/octet-stream;base64,)" + base64(buffer) + "\",");
    }

    std::string binary() const {
        std::string chunk = json("");
        chunk.resize((chunk.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t value) { return raw({static_cast<std::uint32_t>(value)}); };
        return "glTF" + word(2) + word(28 + chunk.size() + buffer.size()) + word(chunk.size()) + "JSON" +
               chunk + word(buffer.size()) + std::string("BIN\0", 4) + buffer;
    }

    std::string buffer, views, accessors;
    int view_count = 0;
    std::string meshes = R"({"name":"Quad","primitives":[{"attributes":{"POSITION":0},"indices":1}]})";
    std::string rest;
};

} // namespace raystack::test
