// Shows or times the graphics on scripted scenes.
//   graphics_bench SCENE            opens the window, paused
//   graphics_bench SCENE FILE.mp4   records it our way, and the plain way as FILE.mp4.plain.mp4
// SCENE is gallery (every kind of figure), racket (one box in the sky), room (walls and a slope),
// table (a box that fills the frame), cloth (a surface) or crowd (10,000 solids).
#include <fmt/format.h>
#include <sys/resource.h>

#include <chrono>
#include <map>
#include <string>

#include "base/graphics/tests/scripted_animation.hpp"
#include "base/graphics/window/viewer.hpp"
#include "grader/engine/tests/plain_path_bench.hpp"
#include "grader/engine/videos/encoder.hpp"

namespace tumble::graphics {
namespace {

using Kind = Figure::Kind;

Colour paletteColour(int index) {
  constexpr std::array<Colour, 5> palette{{{0.88F, 0.29F, 0.24F},
                                           {0.20F, 0.50F, 0.85F},
                                           {0.96F, 0.70F, 0.18F},
                                           {0.22F, 0.66F, 0.46F},
                                           {0.58F, 0.40F, 0.78F}}};
  return palette[static_cast<std::size_t>(index) % palette.size()];
}

Picture racket(double time) {
  Picture picture;
  picture.caption = "A box turning about its middle axis";
  picture.figures = {placed(Kind::Box, {0, 0.3F, 0}, {0.4F, 0.8F, 0.1F}, paletteColour(0),
                            3 * static_cast<float>(time), {1, 0.3F, 0.1F})};
  return picture;
}

Picture gallery(double time) {
  const auto t = static_cast<float>(time);
  Picture picture;
  picture.caption = "Every kind of figure: ω × r";
  auto& figures = picture.figures;
  figures = {
      tiledFloor(),
      placed(Kind::Box, {-0.9F, 0.9F, 0.5F}, {0.2F, 0.35F, 0.05F}, paletteColour(0), 2 * t,
             {1, 0.2F, 0}),
      placed(Kind::Box, {0.9F, 0.05F, -0.5F}, {0.6F, 0.05F, 0.5F}, paletteColour(3)),
      placed(Kind::Sphere, {0.9F, 0.35F, -0.4F}, glm::vec3(0.25F), paletteColour(1), t, {1, 1, 0}),
      placed(Kind::Triangle, {-2, 0.1F, -0.3F}, glm::vec3(0.6F), paletteColour(2), 0.3F),
      placed(Kind::Arrow, {0.9F, 0.6F, -0.4F}, glm::vec3(0.4F), paletteColour(0), 1.2F, {0, 0, 1}),
      placed(Kind::Line, {-0.9F, 0.9F, 0.5F}, glm::vec3(0.5F), {0.2F, 0.2F, 0.2F}, 2.5F, {0, 0, 1}),
      placed(Kind::Text, {1.05F, 1.07F, -0.4F}, glm::vec3(1), {1, 1, 1}),
      placed(Kind::Sphere, {1.7F, 0.18F, 0.5F}, glm::vec3(0.18F), paletteColour(4), t)};
  figures[7].text = "velocity";
  figures[8].style = Figure::Style::Wireframe;
  for (int i = 0; i < 5; ++i) {
    const auto k = static_cast<float>(i);
    const glm::vec3 foot(0.3F * t - 0.9F + 0.3F * k, 0, 0.9F + 0.1F * k);
    figures.push_back(placed(Kind::Box, {-0.4F, 0.12F + 0.24F * k, -0.6F}, glm::vec3(0.12F),
                             paletteColour(i), 0.2F * k));
    figures.push_back(placed(Kind::Sphere, foot + glm::vec3(0, 0.1F, 0), glm::vec3(0.1F),
                             paletteColour(i), k - 3 * t, {0, 0, 1}));
    picture.contacts.push_back(placed(Kind::Point, foot, glm::vec3(1), {0.9F, 0, 0.5F}));
    picture.contacts.push_back(
        placed(Kind::Arrow, foot, glm::vec3(0.25F), {0.9F, 0, 0.5F}, 1.57F, {0, 0, 1}));
  }
  return picture;
}

Picture room(double time) {
  Picture picture = gallery(time);
  picture.caption = "Walls and a slope";
  const float quarterTurn = glm::half_pi<float>();
  picture.figures.insert(
      picture.figures.end(),
      {placed(Kind::Plane, {0, 0, -1}, glm::vec3(1), {0.85F, 0.8F, 0.7F}, quarterTurn, {1, 0, 0}),
       placed(Kind::Plane, {-1.6F, 0, 0}, glm::vec3(1), {0.7F, 0.8F, 0.85F}, -0.4F, {0, 0, 1})});
  if (time >= 5) picture.failure = "body \"ball\" has a velocity that is not finite, at step 300";
  return picture;
}

Picture table(double time) {
  Picture picture = gallery(time);
  picture.caption = "A box in place of the floor";
  picture.figures[0] = placed(Kind::Box, {0, -0.1F, 0}, {4, 0.1F, 4}, {0.8F, 0.7F, 0.55F});
  picture.figures[0].style = Figure::Style::Plain;
  return picture;
}

Picture crowd(double time) {
  Picture picture;
  picture.caption = "10,000 solids";
  picture.figures = {tiledFloor()};
  for (int i = 0; i < 10'000; ++i) {
    const glm::vec3 cell(glm::ivec3(i % 50 - 25, i / 2500, i / 50 % 50 - 25));
    picture.figures.push_back(placed(i % 2 == 0 ? Kind::Sphere : Kind::Box, 0.06F * cell + 0.02F,
                                     glm::vec3(0.02F), paletteColour(i / 7),
                                     static_cast<float>(time + i)));
  }
  return picture;
}

Picture cloth(double time) {
  Picture picture = gallery(time);
  picture.caption = "A surface";
  picture.surfaces = {wavySheet(time)};
  return picture;
}

double processorSeconds(int who) {
  rusage usage{};
  getrusage(who, &usage);
  const auto seconds = [](timeval t) {
    return static_cast<double>(t.tv_sec) + 1e-6 * static_cast<double>(t.tv_usec);
  };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

/// Prints what `record` costs, and returns its processor seconds.
double measure(const char* name, double duration, const std::function<void()>& record) {
  const auto start = std::chrono::steady_clock::now();
  double drawing = -processorSeconds(RUSAGE_SELF);
  double encoding = -processorSeconds(RUSAGE_CHILDREN);
  record();
  drawing += processorSeconds(RUSAGE_SELF);
  encoding += processorSeconds(RUSAGE_CHILDREN);
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  const double perFrame = 1000 / (30 * duration);
  fmt::print(
      "{}: {:.1f} CPU ms a frame ({:.1f} drawing, {:.1f} encoding), {:.2f} times as fast "
      "as it plays\n",
      name, (drawing + encoding) * perFrame, drawing * perFrame, encoding * perFrame,
      duration / wall.count());
  return drawing + encoding;
}

void runBench(const std::string& scene, const char* file) {
  const std::map<std::string, ScriptedAnimation::Script> scripts{
      {"gallery", gallery}, {"racket", racket}, {"room", room},
      {"table", table},     {"cloth", cloth},   {"crowd", crowd}};
  if (!scripts.contains(scene)) throw std::runtime_error("there is no scene called " + scene);
  Staging staging;
  staging.camera = {{2, 1.5, 3.8}, {0, 0.45, 0}};
  staging.duration = file == nullptr ? 3600 : scene == "crowd" ? 0.5 : 10;
  ScriptedAnimation animation(staging, scripts.at(scene));
  if (file == nullptr) {
    const Showing paused{std::make_shared<ScriptedAnimation>(animation), 0};
    return runViewer({"Tumble graphics", "recording", paused, {}, recordVideo});
  }
  const double ours =
      measure("Tumble", staging.duration, [&] { recordVideo(animation, file, {}, {}); });
  animation.reset();
  const double plain = measure("plain", staging.duration,
                               [&] { recordPlainly(animation, std::string(file) + ".plain.mp4"); });
  fmt::print("Tumble takes {:.0f}% of the plain path's processor time.\n", 100 * ours / plain);
}

}  // namespace
}  // namespace tumble::graphics

int main(int argc, char** argv) {
  try {
    tumble::graphics::runBench(argc > 1 ? argv[1] : "gallery", argc > 2 ? argv[2] : nullptr);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
