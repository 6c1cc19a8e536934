// What a kit's scripts/setup chooses, on pretended machines. It builds nothing here.
#include "grader/system/installation.hpp"
#include "grader/system/tests/program_fixture.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

class KitSetup : public ProgramTest {
 protected:
  void SetUp() override {
    put("Zoë's kit",
        {{"scripts/setup", readFile(sourceFolder() / "scripts/setup")},
         {"environment.yml", "dependencies:\n  - eigen\n  # Only the window\n  - glfw\n"}});
    fs::create_directory(at("bin"));
    for (const char* tool :
         {"dirname", "env", "cat", "sed", "grep", "ls", "rm", "uname", "xargs", "echo"}) {
      fs::create_symlink(findProgram(tool).value_or(tool), at("bin") / tool);
    }
    pretend("cmake", "echo \"cmake $* with $CXX\"");
  }

  void pretend(const std::string& name, const std::string& code) const {
    writeFile(at("bin") / name, "#!/bin/sh\n" + code + "\n");
    fs::permissions(at("bin") / name, fs::perms::owner_all);
  }

  /// A system that has neither installed nor on offer the packages that match the pattern.
  void pretendAptWithout(const std::string& pattern) const {
    pretend("dpkg-query", "case $4 in " + pattern + ") ;; *) echo installed ;; esac");
    pretend("apt-get", "case $* in *" + pattern + "*) exit 100 ;; esac");
    pretend("sudo", "exec \"$@\"");
  }

  Finished runSetup(const std::string& environment = "") const {
    return shell({"/usr/bin/env", "-i", "PATH=" + at("bin").string(), "CONDA_PREFIX=" + environment,
                  "/bin/bash", "Zoë's kit/scripts/setup"});
  }
};

TEST_F(KitSetup, WithoutPackagesItSaysInThreeLinesHowToGetThemAndBuildsNothing) {
  const Finished bare = runSetup();
  EXPECT_THAT(bare, endsWith(3, "conda env create -f environment.yml"));
  EXPECT_EQ(split(trimmed(bare.output), '\n').size(), 3U);

  pretendAptWithout("libtomlplusplus-dev");
  const Finished old = runSetup();
  EXPECT_THAT(old, endsWith(3, "apt does not have all of: libtomlplusplus-dev"));
  EXPECT_THAT(old.output, Not(HasSubstr("cmake")));
}

TEST_F(KitSetup, WithoutGraphicsLibrariesItStillBuildsCheck) {
  pretendAptWithout("libimgui-dev");
  EXPECT_THAT(runSetup(), endsWith(0, "-DTUMBLE_GRAPHICS=OFF"));
}

TEST_F(KitSetup, TakesTheActiveEnvironmentOnlyIfThatHasWhatCheckNeeds) {
  pretendAptWithout("nothing");
  put("my env/conda-meta", {{"python-3.13-0.json", ""}});
  EXPECT_THAT(runSetup(at("my env")), endsWith(0, "with clang++"));
  put("my env/conda-meta", {{"eigen-5.0.1-0.json", ""}});
  EXPECT_THAT(runSetup(at("my env")), endsWith(0, "with " + at("my env/bin/clang++").string()));
}

}  // namespace
}  // namespace tumble
