#include "base/graphics/passes/renderer.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <numbers>

#include "base/graphics/gl/context.hpp"
#include "base/graphics/tests/image_probes.hpp"
#include "base/graphics/tests/scripted_animation.hpp"

namespace tumble::graphics {
namespace {

class RendererTest : public testing::Test {
 protected:
  using Kind = Figure::Kind;
  static constexpr Colour blue{0.2F, 0.4F, 0.9F};
  static constexpr float halfTurn = std::numbers::pi_v<float>;

  Image draw(const std::vector<Figure>& figures) {
    picture.figures = figures;
    Image image;
    renderer.draw(picture, presentation, size).copyTo(image);
    return image;
  }

  View view() const { return {presentation.camera, size}; }

  Pixel pixelAt(const Image& image, glm::vec3 point) const {
    const glm::vec4 clip = view().clipFromWorld * glm::vec4(point, 1);
    const glm::ivec2 pixel((glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) * glm::vec2(size) / 2.0F);
    return image.at(pixel.x, pixel.y);
  }

  /// Checks for a shadow where the sun's ray through `centre` meets y = 0, and none beside it.
  void expectShadow(const Figure& ground, Kind kind, glm::vec3 centre, float radius) {
    const glm::vec3 spot = centre - view().sun * centre.y / view().sun.y;
    const glm::vec3 origin =
        kind == Kind::Triangle ? centre - glm::vec3(radius, radius, 0) / 3.0F : centre;
    const Image bare = draw({ground});
    const Image shaded = draw({ground, placed(kind, origin, glm::vec3(radius), blue)});
    EXPECT_LT(pixelAt(shaded, spot).red, pixelAt(bare, spot).red - 25);
    const glm::vec3 beside = spot + glm::vec3(3 * radius, 0, 0);
    EXPECT_EQ(pixelAt(shaded, beside), pixelAt(bare, beside));
  }

  const glm::ivec2 size{640, 360};
  std::shared_ptr<void> context = openOffscreenContext();
  Renderer renderer;
  Picture picture;
  Presentation presentation{Staging{}};
};

TEST_F(RendererTest, AModelShowsFromBothSidesCastsAShadowAndMayRepeat) {
  const Image bare = draw({tiledFloor()});
  const Surface square{{{-0.3F, 0, -0.3F}, {0.3F, 0, -0.3F}, {0.3F, 0, 0.3F}, {-0.3F, 0, 0.3F}},
                       {{0, 1, 2}, {0, 3, 2}}};
  const glm::vec3 centre(0, 0.6F, 0), far(-3, 0, -4);
  picture.models = {
      {std::make_shared<const Surface>(square), placed(Kind::Box, centre, glm::vec3(1), blue)}};
  const Image one = draw({tiledFloor()});
  const Pixel front = pixelAt(one, centre + glm::vec3(0.1F, 0, -0.1F));
  EXPECT_GT(front.blue, front.red + 90);
  EXPECT_LT(contrast(front, pixelAt(one, centre + glm::vec3(-0.1F, 0, 0.1F))), 20);
  const glm::vec3 spot = centre - view().sun * centre.y / view().sun.y;
  EXPECT_LT(pixelAt(one, spot).red, pixelAt(bare, spot).red - 25);
  EXPECT_EQ(pixelAt(one, far), pixelAt(bare, far));

  picture.models[0].period = {0.6F, 0.6F};
  const Pixel tiled = pixelAt(draw({}), far);
  EXPECT_GT(tiled.blue, tiled.red + 90);
}

TEST_F(RendererTest, KeepingStillBoxesChangesNoPixel) {
  const auto scene = [&](float t) {
    picture.surfaces = {wavySheet(t)};
    return std::vector{
        tiledFloor(),
        placed(Kind::Box, {0, 0, 0}, {6, 0.004F, 1.2F}, {0.8F, 0.7F, 0.5F}),
        placed(Kind::Box, {0.5F, 0.6F, -1}, {1.5F, 0.6F, 0.1F}, blue, 0.3F),
        placed(Kind::Box, {-1, 0.3F, 1.4F}, glm::vec3(0.3F), blue, std::max(t, 1.0F)),
        placed(Kind::Box, {1 - t, 0.2F, 1}, {0.1F, 0.2F, 0.05F}, blue, 5 * t, {1, 1, 0}),
        placed(Kind::Sphere, {t - 1, 0.2F + t, 0}, glm::vec3(0.2F), blue)};
  };
  for (int frame = 0; frame < 12; ++frame) {
    const std::vector<Figure> figures = scene(0.1F * static_cast<float>(frame));
    const Image kept = draw(figures);
    if (frame < 5 || frame % 2 == 0) continue;
    Image fresh;
    Renderer().draw(picture, presentation, size).copyTo(fresh);
    EXPECT_EQ(countChanged(kept, fresh), 0) << "frame " << frame;
  }
}

TEST_F(RendererTest, ShadowsFallAlongTheSunsRayOnPlanesAndOnSolids) {
  const Figure table = placed(Kind::Box, {0, -0.1F, 0}, {2, 0.1F, 2}, {0.8F, 0.8F, 0.8F});
  for (const Kind kind : {Kind::Sphere, Kind::Box, Kind::Triangle}) {
    SCOPED_TRACE(static_cast<int>(kind));
    expectShadow(tiledFloor(), kind, {0, 0.8F, 0}, 0.3F);
    expectShadow(table, kind, {0, 0.8F, 0}, 0.3F);
  }
}

TEST_F(RendererTest, ScenesLookAlikeAtEveryScale) {
  const auto drawScaled = [this](float k) {
    Staging staging;
    staging.camera.position = {3 * k, 2 * k, 4 * k};
    presentation = Presentation(staging);
    return draw({tiledFloor(), placed(Kind::Box, {0, 0.2F * k, 0}, k * glm::vec3(1, 0.2F, 1), blue),
                 placed(Kind::Sphere, {0, 0.7F * k, 0}, glm::vec3(0.3F * k), blue)});
  };
  EXPECT_LT(countChanged(drawScaled(0.01F), drawScaled(100)), 20);
}

TEST_F(RendererTest, TurningShowsOnPatternedSolidsAboutEveryAxis) {
  for (const Kind kind : {Kind::Sphere, Kind::Box}) {
    const auto turned = [&](float angle, glm::vec3 axis) {
      return draw({placed(kind, glm::vec3(0), glm::vec3(0.7F), blue, angle, axis)});
    };
    for (const glm::vec3 axis : {glm::vec3(1, 0, 0), glm::vec3(0, 1, 0), glm::vec3(0, 0, 1)}) {
      EXPECT_GT(countChanged(turned(0, axis), turned(halfTurn / 2, axis)), 1000);
      if (kind == Kind::Box) {
        EXPECT_GT(countChanged(turned(0, axis), turned(halfTurn, axis)), 5000);
      }
    }
  }
}

TEST_F(RendererTest, OppositeFacesOfABoxDiffer) {
  presentation.camera.position = {0, 0, 4};
  const auto centreOfFace = [this](float angle, glm::vec3 axis) {
    const Image image = draw({placed(Kind::Box, glm::vec3(0), glm::vec3(0.5F), blue, angle, axis)});
    return pixelAt(image, {0, 0.19F, 0.5F});
  };
  EXPECT_GT(contrast(centreOfFace(0, {0, 1, 0}), centreOfFace(halfTurn, {0, 1, 0})), 80);
  for (const glm::vec3 axis : {glm::vec3(1, 0, 0), glm::vec3(0, 1, 0)}) {
    EXPECT_GT(contrast(centreOfFace(halfTurn / 2, axis), centreOfFace(-halfTurn / 2, axis)), 80);
  }
}

TEST_F(RendererTest, APlainSphereLooksTheSameHoweverItIsTurned) {
  Figure still = placed(Kind::Sphere, glm::vec3(0), glm::vec3(0.7F), blue);
  Figure turned = placed(Kind::Sphere, glm::vec3(0), glm::vec3(0.7F), blue, 1, {1, 2, 3});
  still.style = turned.style = Figure::Style::Plain;
  EXPECT_LT(countChanged(draw({still}), draw({turned})), 10);
}

TEST_F(RendererTest, AWireframeShowsEdgesAndWhatIsBehind) {
  presentation.wireframe = true;
  const Image empty = draw({});
  const Image wire = draw({placed(Kind::Box, glm::vec3(0), glm::vec3(0.5F), blue)});
  EXPECT_EQ(pixelAt(wire, {0, 0, 0.5F}), pixelAt(empty, {0, 0, 0.5F}));
  EXPECT_GT(contrast(pixelAt(wire, {-0.5F, 0, -0.5F}), pixelAt(empty, {-0.5F, 0, -0.5F})), 50);
}

TEST_F(RendererTest, EveryKindShowsInEveryStyle) {
  const Image empty = draw({});
  for (int kind = 0; kind <= static_cast<int>(Kind::Text); ++kind) {
    for (int style = 0; style <= static_cast<int>(Figure::Style::Wireframe); ++style) {
      Figure figure = placed(static_cast<Kind>(kind), glm::vec3(0), glm::vec3(1), blue);
      figure.style = static_cast<Figure::Style>(style);
      figure.text = "text";
      EXPECT_GT(countChanged(empty, draw({figure})), 10) << kind << " " << style;
    }
  }
}

TEST_F(RendererTest, APlaneIsNotDrawnFromBehind) {
  presentation.camera.position = {3, -2, 4};
  EXPECT_EQ(countChanged(draw({}), draw({tiledFloor()})), 0);
}

TEST_F(RendererTest, ContactsShowThroughSolidsWhenAskedFor) {
  const Figure box = placed(Kind::Box, glm::vec3(0), glm::vec3(0.5F), blue);
  picture.contacts = {placed(Kind::Point, glm::vec3(0), glm::vec3(1), {1, 0, 0})};
  EXPECT_LT(pixelAt(draw({box}), glm::vec3(0)).red, 200);
  presentation.showContacts = true;
  EXPECT_EQ(pixelAt(draw({box}), glm::vec3(0)).red, 255);
}

TEST_F(RendererTest, RunawayFiguresLeaveTheFrameAlone) {
  std::vector<Figure> figures{tiledFloor(),
                              placed(Kind::Sphere, {0, 0.5F, 0}, glm::vec3(0.3F), blue)};
  const Image calm = draw(figures);
  using Limits = std::numeric_limits<float>;
  for (int kind = 0; kind <= static_cast<int>(Kind::Text); ++kind) {
    for (const float far : {1e3F, 1e5F, 1e30F, Limits::infinity(), Limits::quiet_NaN()}) {
      figures.push_back(placed(static_cast<Kind>(kind), {far, far, 0}, glm::vec3(1), blue));
    }
  }
  figures.push_back(placed(Kind::Box, glm::vec3(0), glm::vec3(0), blue));
  EXPECT_EQ(countChanged(calm, draw(figures)), 0);
}

TEST_F(RendererTest, AFailureIsABannerThatWrapsAndStaysOnScreen) {
  EXPECT_EQ(bannerShare(draw({})), 0);
  picture.failure = "the ball's position is not finite \xFF";
  const double oneLine = bannerShare(draw({}));
  EXPECT_GT(oneLine, 0.03);
  picture.failure = std::string(100'000, 'x');
  const Image flooded = draw({});
  EXPECT_GT(bannerShare(flooded), 2 * oneLine);
  EXPECT_LT(bannerShare(flooded), 0.5);
}

TEST(Annotations, TheClockNamesTheSpeed) {
  EXPECT_EQ(clockText(1.5, 1), "1.50 s");
  EXPECT_EQ(clockText(1.5, 0.25), "1.50 s · slow motion ×0.25");
}

TEST(Utf8, DamagedBytesBecomeReplacementCharacters) {
  EXPECT_TRUE(decodeUtf8("aω…😀") == U"aω…😀");
  EXPECT_TRUE(decodeUtf8("\xFFz\xC0\x80\xE2\x80") == U"\uFFFDz\uFFFD\uFFFD\uFFFD\uFFFD");
}

}  // namespace
}  // namespace tumble::graphics
