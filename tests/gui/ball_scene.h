#pragma once

#include "capture/capture.h"

#include <string_view>

namespace raystack::test {

/// A glass ball before a lit wall, 48x32. The ball's name would be markup if anything took it for that.
constexpr std::string_view ball_scene = R"({
  "format": "raystack-scene",
  "version": 1,
  "settings": {"width": 48, "height": 32, "spp": 4},
  "environment": {"strength": 0.2},
  "materials": [
    {"id": "paint", "base_color": [0.8, 0.4, 0.2], "specular": 0},
    {"id": "glass", "base_color": [1, 1, 1], "roughness": 0, "transmission": 1}
  ],
  "meshes": [{"id": "plane", "shape": "plane"}, {"id": "sphere", "shape": "sphere"}],
  "nodes": [
    {"id": "wall", "translation": [0, 0, -2], "rotation": [90, 0, 0], "scale": [9, 1, 9], "mesh": "plane",
     "materials": ["paint"]},
    {"id": "ball", "name": "<b>ball</b>", "mesh": "sphere", "materials": ["glass"]},
    {"id": "lamp", "translation": [0, 4, 1], "light": {"intensity": 40}},
    {"id": "camera", "translation": [0, 0, 5], "camera": {}}
  ]
})";

constexpr Pixel on_ball{24, 16};
constexpr Pixel on_wall{5, 4};

} // namespace raystack::test
