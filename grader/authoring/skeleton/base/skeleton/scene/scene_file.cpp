#include "base/skeleton/scene/scene_file.hpp"

#include "base/input/outline_table.hpp"

namespace tumble::exercise {

Scene readScene(const TomlTable& file) {
  allowSceneKeys(file, {"gravity", "ball"});
  Scene scene;
  scene.gravity = readVector(file, "gravity", scene.gravity);
  NameList names;
  for (const TomlTable& table : file.tables("ball")) {
    table.allowOnly({"name", "position", "velocity", "mass", "drag", "radius", "colour"});
    const std::string name = readName(table);
    const std::size_t number = names.add(table, name);
    const Ball ball{readVector(table, "position", Vec3::Zero()),
                    readVector(table, "velocity", Vec3::Zero()), table.positive("mass", 1),
                    table.notNegative("drag", 0)};
    scene.add(name, ball, table.positive("radius", 0.1), readColour(table, paletteColour(number)));
  }
  readOutline(file, scene);
  return scene;
}

}  // namespace tumble::exercise
