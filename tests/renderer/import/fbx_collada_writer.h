#pragma once

#include "fixture.h"

namespace raystack::test {

/// Z up and in inches, with one triangle as geometry 1.
inline std::string fbx(const std::string& objects, const std::string& connections) {
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "UpAxisSign", "int", "Integer", "",1
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "CoordAxis", "int", "Integer", "",0
    P: "CoordAxisSign", "int", "Integer", "",1
    P: "UnitScaleFactor", "double", "Number", "",2.54
  }
}
Objects: {
  Geometry: 1, "Geometry::Triangle", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,100,0,0,0,0,100
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement: {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
  }
)" + objects +
           "}\nConnections: {\n" + connections + "}\n";
}

inline std::string object(const std::string& header, const std::string& properties,
                          const std::string& more = "") {
    return header + " {\nVersion: 232\n" + more + "Properties70: {\n" + properties + "}\n}\n";
}

inline std::string property(const std::string& name, const std::string& type, const std::string& value) {
    return "P: \"" + name + "\", \"" + type + R"(", "", "A",)" + value + "\n";
}

inline std::string links(std::initializer_list<std::pair<int, int>> children_and_parents) {
    std::string text;
    for (const auto& [child, parent] : children_and_parents)
        text += "C: \"OO\"," + std::to_string(child) + "," + std::to_string(parent) + "\n";
    return text;
}

/// A triangle whose first vertex is at x = `mark`.
inline std::string geometry(const std::string& id, int mark) {
    return replaced(R"(<geometry id="@"><mesh><source id="@-p"><float_array id="@-a" count="9">)" +
                        std::to_string(mark) +
                        R"( 0 0 9 0 0 0 0 9</float_array><technique_common>
        <accessor source="#@-a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
        <param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="@-v"><input semantic="POSITION" source="#@-p"/></vertices><triangles count="1" material="m">
        <input semantic="VERTEX" source="#@-v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>)",
                    "@", id);
}

/// Z up and in centimetres, with the geometries a, b and c.
inline std::string collada(const std::string& libraries, const std::string& nodes) {
    return R"(<?xml version="1.0" encoding="utf-8"?>
        <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
        <asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>)" +
           libraries + "<library_geometries>" + geometry("a", 1) + geometry("b", 2) + geometry("c", 3) +
           R"(</library_geometries><library_visual_scenes><visual_scene id="s">)" + nodes +
           R"(</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
}

} // namespace raystack::test
