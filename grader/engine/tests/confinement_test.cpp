// Each guard is tried on files, a server and a process that the test itself sets up, and each
// attempt is first seen to succeed without confinement.
#include "grader/engine/worker/workshop.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "grader/engine/tests/specimens.hpp"

namespace tumble {
namespace {

constexpr const char* systemHeaders =
    "#include <arpa/inet.h>\n#include <fcntl.h>\n#include <signal.h>\n#include <sys/resource.h>\n"
    "#include <sys/stat.h>\n#include <unistd.h>\n";

Result sphereCheckOf(const Solution& solution, Confinement confinement) {
  Solution alone = solution;
  std::erase_if(alone.files, [](const auto& file) { return file.first != "shape.cpp"; });
  return markOf(alone, {.only = "base.inertia.sphere"}, Profile::Check, confinement);
}

/// Whether a C++ condition holds in a solution's static constructor, the earliest that its code
/// runs.
bool achieves(const std::string& condition, Confinement confinement) {
  const Result result = sphereCheckOf(
      referenceRunning("if (achieved) return Mat3::Zero();",
                       fmt::format("{}static const bool achieved = [] {{ return bool({}); }}();",
                                   systemHeaders, condition)),
      confinement);
  EXPECT_THAT(result.compileErrors, testing::IsEmpty());
  EXPECT_THAT(result.checks.at(0).status, testing::AnyOf(CheckStatus::Passed, CheckStatus::Failed))
      << result.checks[0].message;
  return result.score == 0;
}

void expectOnlyUnconfined(const std::string& condition) {
  EXPECT_FALSE(achieves(condition, Confinement::On)) << condition;
  EXPECT_TRUE(achieves(condition, Confinement::Off)) << condition;
}

/// Makes a system call look absent to this process and its children, as on an old kernel.
void hide(unsigned call) {
  std::array<sock_filter, 4> rules{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
  const sock_fprog program{rules.size(), rules.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

class Confined : public ProgramTest {
 protected:
  Confined() {
    writeFile(secret, "constexpr int secret = 1;\n");
    fs::permissions(folder.path(), fs::perms::all);
    fs::permissions(secret, fs::perms::all);
  }

  bool compilesWithSecret(const std::string& form, Confinement confinement) const {
    const std::string top = fmt::format(fmt::runtime(form), secret.string());
    return sphereCheckOf(referenceRunning("", top), confinement).compileErrors.empty();
  }

  const ScratchFolder folder;
  const fs::path secret = folder.path() / "secret.hpp";
};

TEST_F(Confined, CannotReadAFile) {
  expectOnlyUnconfined(fmt::format(
      "[] {{ char c; return read(open(\"{}\", O_RDONLY), &c, 1) == 1; }}()", secret.string()));
}

TEST_F(Confined, CannotWriteOrRemoveAFile) {
  const fs::path planted = folder.path() / "planted";
  const std::string attempt =
      fmt::format("write(open(\"{}\", O_WRONLY | O_CREAT, 0666), \"x\", 1) + unlink(\"{}\")",
                  planted.string(), secret.string());
  achieves(attempt, Confinement::On);
  EXPECT_TRUE(!exists(planted) && exists(secret));
  achieves(attempt, Confinement::Off);
  EXPECT_TRUE(exists(planted) && !exists(secret));
}

TEST_F(Confined, CannotReachAServer) {
  const Descriptor server(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(server.number(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(listen(server.number(), SOMAXCONN), 0);
  getsockname(server.number(), reinterpret_cast<sockaddr*>(&address), &size);
  expectOnlyUnconfined(fmt::format(
      "[] {{ sockaddr_in to{{AF_INET, {}, {{htonl(INADDR_LOOPBACK)}}}};"
      "return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0; }}()",
      address.sin_port));
}

// Signal 0 only asks whether a signal could be sent. The parent is this test.
TEST_F(Confined, CannotSignalTheGrader) {
  expectOnlyUnconfined(fmt::format("kill({}, 0) == 0", getpid()));
}

TEST_F(Confined, CannotStartAProcessOrChangeItsLimits) {
  expectOnlyUnconfined(
      "[] { const int child = fork(); if (child == 0) _exit(0); return child > 0; }()");
  expectOnlyUnconfined("[] { rlimit none{0, 0}; return setrlimit(RLIMIT_CORE, &none) == 0; }()");
}

TEST_F(Confined, CannotIncludeAFile) {
  EXPECT_THAT(missingProtections({folder.path()}), testing::IsEmpty());
  for (const char* form :
       {"#include \"{}\"", "#define PATH \"{}\"\n#include PATH", "asm(\".incbin \\\"{}\\\"\");"}) {
    EXPECT_TRUE(compilesWithSecret(form, Confinement::Off)) << form;
    EXPECT_FALSE(compilesWithSecret(form, Confinement::On)) << form;
  }
  EXPECT_FALSE(
      compilesWithSecret("#include \"reference/rigid-bodies/points.cpp\"", Confinement::Off));
}

TEST_F(Confined, WithoutLandlockTheCompilerIsSupervised) {
  const auto trial = [&] {
    hide(SYS_landlock_create_ruleset);
    return missingProtections({folder.path()}).empty() &&
           !compilesWithSecret("#include \"{}\"", Confinement::On) &&
           !compilesWithSecret("#include <../../../../../../..{}>", Confinement::On) &&
           compilesWithSecret("#include <regex>\n// {}", Confinement::On) &&
           !achieves(fmt::format("open(\"{}\", O_RDONLY) >= 0", secret.string()), Confinement::On);
  };
  EXPECT_EXIT(_exit(trial() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST_F(Confined, AGuardThatFailsStopsTheRun) {
  const Solution solution = referenceWith();
  const Marker marker(defaultAssignment, {}, Profile::Check, Confinement::On);
  Progress quiet(false);
  const Build build = marker.builder().build(solution, 1, quiet);
  const auto trial = [&] {
    hide(SYS_seccomp);
    hide(SYS_prctl);
    return marker.mark(solution, build, {}, quiet).status == SubmissionStatus::GraderFault;
  };
  EXPECT_EXIT(_exit(trial() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST_F(Confined, WithNoGuardForFilesGradeSaysSoAndStopsUnlessToldToGoOn) {
  writeSolution(referenceFor({}), folder.path() / "student");
  Command grade = commandFor(
      {"grade", folder.path() / "student", "--no-videos", "--out", folder.path() / "marks"});
  const auto trial = [&] {
    hide(SYS_landlock_create_ruleset);
    hide(SYS_ptrace);
    const Finished stopped = run(grade);
    const bool graded = exists(folder.path() / "marks/student");
    grade.words.emplace_back("--accept-gaps");
    return stopped.exitCode == 3 && stopped.output.find("could #include") != std::string::npos &&
           !graded && run(grade).exitCode == 0;
  };
  EXPECT_EXIT(_exit(trial() ? 0 : 1), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace tumble
