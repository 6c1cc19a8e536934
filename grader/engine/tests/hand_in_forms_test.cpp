// Right code keeps its points however its files are named, laid out and spelt.
#include "grader/engine/compile/includes.hpp"
#include "grader/engine/marks/result.hpp"
#include "grader/engine/tests/specimens.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

const std::string hooksHeader = "#include \"base/rigid-bodies/hooks.hpp\"\n";

std::string inRigid(const std::string& code) {
  return hooksHeader + "namespace tumble::rigid {\n" + code + "\n}\n";
}

std::string wrongShape() {
  return referenceWith({{"shape.cpp", "/ 3;", "/ 12;"}}).files.at("shape.cpp");
}

/// The reference, with these files added or replaced.
FileTree referencePlus(FileTree files) {
  files.merge(referenceWith().files);
  return files;
}

Result markOfTree(const FileTree& tree, Confinement confinement = Confinement::Off) {
  const Solution solution = findSolution(tree, Assignment::load(defaultAssignment), true).value();
  Result result = markOf(solution, {}, Profile::Check, confinement);
  holdIfInDoubt(result, 100);
  return result;
}

/// Expects every point, beyond doubt, and gives the notes.
std::string notesOnFaultless(const FileTree& tree, Confinement confinement = Confinement::Off) {
  const Result result = markOfTree(tree, confinement);
  EXPECT_THAT(result.compileErrors, IsEmpty());
  EXPECT_THAT(lossesIn(result), IsEmpty());
  EXPECT_FALSE(result.provisional);
  return join(result.notes, "\n");
}

TEST(HandInForms, OneFileWithAStubLeftInItBeatsTheKitsStubs) {
  FileTree tree = referenceFor({}).files;
  for (const auto& file : referenceWith().files) tree["solution.cpp"] += file.second;
  tree["solution.cpp"] += inRigid(
      "void applyJointForce(RigidBody&, RigidBody&, const Joint&) { "
      "notAttempted(\"joints.constraint\"); }");
  EXPECT_THAT(notesOnFaultless(tree), HasSubstr("left out"));
}

TEST(HandInForms, EachHookComesFromTheFileThatHasWrittenIt) {
  const auto pointsWithout = [](const std::string& line) {
    return referenceWith(
               {{"points.cpp", line, "TODO;"},
                {"points.cpp", "namespace tumble::rigid {",
                 "#define TODO throw NotAttempted{\"base.points\"}\nnamespace tumble::rigid {"}})
        .files.at("points.cpp");
  };
  notesOnFaultless(referencePlus(
      {{"points.cpp", pointsWithout("return body.position + body.rotation * bodyPoint;")},
       {"more.cpp", pointsWithout("return body.velocity + body.angularVelocity.cross(arm);")}}));
}

TEST(HandInForms, AChangedStepBeatsTheOneThatTheKitGives) {
  const std::string twice =
      inRigid("void step(World& world, double dt) { world.defaultStep(2 * dt); }");
  EXPECT_THAT(lossesIn(markOfTree(referencePlus({{"mine.cpp", twice}}))),
              Contains("base.step.order"));
  notesOnFaultless(referencePlus({{"step_old.cpp", twice}}));
}

TEST(HandInForms, ABackupNeverWinsAndIsNamed) {
  FileTree tree =
      referenceWith({{"shape.cpp", "const Vec3 square",
                      "/*\n notAttempted(\"base.inertia\");\n */\n"
                      "if (shape.kind() != Shape::Kind::Box) notAttempted(\"base.inertia\");\n"
                      "const Vec3 square"},
                     {"impulse.cpp", "void applyImpulse", "double one();\nvoid applyImpulse"},
                     {"impulse.cpp", "* impulse;", "* one() * impulse;"}})
          .files;
  tree["shape - Copy.cpp"] = wrongShape();
  tree["joint_solve.cpp"] +=
      inRigid("void projectJointPositions(World&, double) { notAttempted(\"joints.solve\"); }");
  tree["joint_solve_old.cpp"] = inRigid(
      "void solveJointVelocities(World&, double) {}\n"
      "void projectJointPositions(World& world, double) { world.bodies[1].position.x() += 1; }");
  tree["util.cpp"] = inRigid("double one() { return 1; }");
  tree["util - Copy.cpp"] = inRigid("double one() { return 2; }");
  EXPECT_THAT(notesOnFaultless(tree), AllOf(HasSubstr("shape - Copy.cpp was left out"),
                                            HasSubstr("joint_solve_old.cpp was left out"),
                                            HasSubstr("util - Copy.cpp was left out")));
}

TEST(HandInForms, AFileThatWasLeftOutButDoesBetterHoldsTheScore) {
  const Result result = markOfTree(referencePlus(
      {{"shape.cpp", wrongShape()}, {"shape_final.cpp", referenceWith().files.at("shape.cpp")}}));
  EXPECT_THAT(lossesIn(result), ElementsAre("base.inertia.box"));
  EXPECT_TRUE(result.provisional);
  EXPECT_THAT(result.notes.back(),
              AllOf(HasSubstr("137"), HasSubstr("shape_final.cpp"), HasSubstr("140")));
}

TEST(HandInForms, SoDoesABackupThatIsMarkedForAFileThatDoesNotCompile) {
  const std::string right = referenceWith().files.at("shape.cpp");
  const Result result =
      markOfTree(referencePlus({{"shape.cpp", right + "oops"}, {"shape_old.cpp", right}}));
  EXPECT_TRUE(result.provisional);
  EXPECT_THAT(join(result.notes, "\n"), HasSubstr("shape_old.cpp was used in its place"));
}

TEST(HandInForms, AScratchFileThatThrowsAtStartCostsNothing) {
  EXPECT_THAT(notesOnFaultless(
                  referencePlus({{"scratch.cpp", "#include <string>\nint n = std::stoi(\"\");"}})),
              HasSubstr("scratch.cpp was left out"));
}

TEST(HandInForms, HelpersOfOneNameInSeveralFilesAllWork) {
  const auto helpers = [](const std::string& value) {
    return "#include \"twice.hpp\"\nint main() {}\ndouble scale = " + value +
           ";\ndouble factor() { return " + value +
           "; }\n[[gnu::noinline]] inline double share() { return " + value +
           "; }\nstruct Part { virtual double size() { return " + value +
           "; } };\nPart* volatile part = new Part;\n"
           "static double one() { return twice(scale * factor() * share() * part->size()) / 2 / "
           "std::pow(" +
           value + ", 4); }\nnamespace tumble::rigid {";
  };
  FileTree tree = referenceWith({{"shape.cpp", "namespace tumble::rigid {", helpers("2")},
                                 {"shape.cpp", "0.4 *", "0.4 * one() *"},
                                 {"impulse.cpp", "namespace tumble::rigid {", helpers("4")},
                                 {"impulse.cpp", "* impulse;", "* one() * impulse;"}})
                      .files;
  tree["twice.hpp"] = "#pragma once\ndouble twice(double x) { return 2 * x; }\n";
  EXPECT_THAT(notesOnFaultless(tree), HasSubstr("defines factor, main, part, scale, twice"));
}

TEST(HandInForms, EveryHeaderOfTheKitCanBeIncluded) {
  std::string includes;
  for (const auto& [path, content] : readSourceTree(sourceFolder() / "base")) {
    const std::string folder = split(path, '/').front();
    const bool isOffered = folder == defaultAssignment || folder == "physics" || folder == "link" ||
                           folder == "picture" || folder == "input";
    if (isOffered && !isUnit(path)) includes += "#include \"base/" + path + "\"\n";
  }
  FileTree tree = referenceWith({{"collide.cpp", "world.findContacts();",
                                  "overlappingBounds(world.bodies, 0).empty() ? "
                                  "std::vector<Contact>() : world.findContacts();"}})
                      .files;
  tree["collide.cpp"].insert(0, includes);
  EXPECT_EQ(notesOnFaultless(tree, Confinement::On), "");
}

TEST(HandInForms, FilesMayBeSortedIntoFolders) {
  FileTree tree{{"hw/student/util.hpp", "double one();"},
                {"hw/student/util.cpp", "double one() { return 1; }"},
                {"hw/include/zero.hpp", "constexpr double zero = 0;"}};
  Solution solution = referenceWith({{"shape.cpp", "0.4 *", "(0.4 + zero) * one() *"}});
  solution.files["shape.cpp"].insert(
      0, "#include \"../util.hpp\"\n#include \"student/rigid-bodies/zero.hpp\"\n");
  for (const auto& [name, content] : solution.files) {
    tree[(name.starts_with("joint") ? "hw/student/joints/" : "hw/student/rest/") + name] = content;
  }
  EXPECT_EQ(notesOnFaultless(tree), "");
}

TEST(HandInForms, HabitsFromWindowsAndAPlatformsRenamingCostANote) {
  FileTree tree = referenceWith({{"shape.cpp", "0.4 *", "std::sqrtf(0.16F) * one *"}}).files;
  tree["shape.cpp.txt"] =
      "#include \"pch.h\"\n#include <windows.h>\n#include \"util.hpp\"\n" + tree["shape.cpp"];
  tree.erase("shape.cpp");
  std::string& impulse =
      tree["impulse.cpp"].insert(0, "#include <Mine.h>\n#include <math.h>\nMine mine;\n");
  std::ranges::replace(impulse, '\n', '\r');
  tree["include/mine.h"] = "struct Mine {};\x1a";
  tree["include/math.h"] = "#error the system has one too";
  tree["util-1.hpp"] = "constexpr double one = 1;";
  for (const char* run : {"compiled", "cached"}) {
    EXPECT_THAT(notesOnFaultless(tree, Confinement::On),
                AllOf(HasSubstr("pch.h"), HasSubstr("windows.h"), HasSubstr("std::sqrtf"),
                      HasSubstr("shape.cpp.txt was read as"), HasSubstr("util-1.hpp was taken")))
        << run;
  }
  EXPECT_EQ(archiveExtension("work.tar-1.gz"), ".tar-1.gz");
}

TEST(HandInForms, WhatOnlyTheStudentsNewerEigenHasIsNamed) {
  Words notes;
  sourcesFor("a.cpp",
             {{"a.cpp", "m = v.asSkewSymmetric() + isSkewSymmetric(v);  // v.cwiseSquare()"}},
             Assignment::load(defaultAssignment), &notes);
  EXPECT_THAT(notes, ::testing::ElementsAre(HasSubstr("asSkewSymmetric: it is new in Eigen 5")));
}

TEST(HandInForms, ALogInAFolderOfItsOwnCostsNothing) {
  const Solution logging = referenceRunning(
      "namespace fs = std::filesystem; const auto logs = fs::temp_directory_path() / \"a\" / \"b\";"
      "if (!fs::exists(\"logs\")) fs::create_directories(\"logs\"); fs::create_directories(logs);"
      "fs::remove(fs::current_path() / \"old.txt\"); std::ofstream log(\"logs/log.txt\");"
      "log.exceptions(std::ios::failbit); log << 1 << std::endl;",
      "#include <filesystem>\n#include <fstream>");
  notesOnFaultless(logging.files, Confinement::On);
}

TEST(HandInForms, WhatOneOfBothCompilersTakesIsMarked) {
  const FileTree tree =
      referenceWith({{"box_plane.cpp", "push_back({point, plane.normal, depth})",
                      "emplace_back(point, plane.normal, depth)"},
                     {"box_plane.cpp", "std::vector<Contact> contacts;",
                      "std::vector<Contact> contacts; constexpr double tiny = std::pow(10.0, -12);"
                      "const auto [x, y] = std::pair(tiny, 1); [&] { return x + y; }();"},
                     {"box_sphere.cpp", "Contact{point, normal, radius - surface.distance}",
                      "Contact{.normal = normal, .point = point}"}})
          .files;
  for (const char* compiler : {"clang++", "g++"}) {
    setenv("TUMBLE_CXX", compiler, 1);
    notesOnFaultless(tree, Confinement::On);
    unsetenv("TUMBLE_CXX");
  }
}

}  // namespace
}  // namespace tumble
