// A property: rewriting a valid solution in ways that keep its meaning moves no mark.
#include <fmt/format.h>

#include <cstdlib>

#include "grader/authoring/calibration/calibration_set.hpp"
#include "grader/engine/checks/random.hpp"
#include "grader/engine/marks/result.hpp"
#include "grader/engine/tests/specimens.hpp"
#include "grader/system/source_text.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

class Rewriter {
 public:
  Rewriter(const Assignment& assignment, FileTree start, std::uint64_t seed)
      : files(std::move(start)), assignment_(assignment), random_(seed, assignment.name) {}

  /// Each kind of rewriting once, in any order, and each on a file of its own choice.
  void rewrite() {
    std::vector kinds{&Rewriter::merge, &Rewriter::split, &Rewriter::rename, &Rewriter::move,
                      &Rewriter::backUp};
    random_.shuffle(kinds);
    for (const auto kind : kinds) (this->*kind)(drawUnit());
  }

  FileTree files;
  std::string story;

 private:
  std::string drawUnit() {
    std::vector<std::string> units;
    for (const auto& file : files) {
      if (isUnit(file.first) && !isCalledBackup(file.first)) units.push_back(file.first);
    }
    return units.at(random_.below(units.size()));
  }

  std::string oneOf(const std::vector<std::string>& choices) {
    return choices.at(random_.below(choices.size()));
  }

  /// The file goes, or goes back to being the kit's.
  std::string takeOut(const std::string& file) {
    std::string text = files.extract(file).mapped();
    const fs::path stub = assignment_.root / "student" / assignment_.name / plainName(file);
    if (exists(stub) && random_.below(2) == 0) files[file] = readFile(stub);
    return text;
  }

  /// `source` with another body for a hook; the same if it does not define that one.
  static std::string withBody(const std::string& source, const Hook& hook,
                              const std::string& body) {
    const std::string code = bareCode(source);
    for (std::size_t at = 0; (at = findWord(code, hook.name, at)) != std::string::npos; ++at) {
      const std::size_t opening = code.find_first_of("{;", at);
      if (code[code.rfind('\n', at) + 1] == ' ' || code[opening] != '{') continue;
      return source.substr(0, opening + 1) + body + source.substr(code.find("\n}", at));
    }
    return source;
  }

  void merge(const std::string& file) {
    const std::string other = drawUnit();
    if (other == file || isUntouched(files.at(file), assignment_) ||
        isUntouched(files.at(other), assignment_) || sharesAHook(file, other)) {
      return;
    }
    const std::string first = takeOut(file);
    files["together.cpp"] = first + takeOut(other);
    story += fmt::format("merged {} and {}; ", file, other);
  }

  bool sharesAHook(const std::string& a, const std::string& b) const {
    return std::ranges::any_of(assignment_.hooks, [&](const Hook& hook) {
      return withBody(files.at(a), hook, "") != files.at(a) &&
             withBody(files.at(b), hook, "") != files.at(b);
    });
  }

  /// Each hook stays in one half, and is a stub in the other. Both halves have all the helpers.
  void split(const std::string& file) {
    files["half.cpp"] = files.at(file);
    for (const Hook& hook : assignment_.hooks) {
      std::string& half = files.at(random_.below(2) == 0 ? file : "half.cpp");
      if (holdsStub(hook.fallback)) half = withBody(half, hook, hook.fallback);
    }
    story += fmt::format("split {}; ", file);
  }

  void rename(const std::string& file) {
    const std::string stem = fs::path(file).stem();
    const std::string name =
        oneOf({"My_" + stem + ".cc", stem + "-1.cpp", stem + ".cpp.txt", "a.cxx"});
    const std::string text = takeOut(file);
    files[name] = text;
    story += fmt::format("renamed {} to {}; ", file, name);
  }

  void move(const std::string& file) {
    const std::string folder = oneOf({"src/", "part 2/more/", "../extra/"});
    const std::string text = takeOut(file);
    files[folder + fs::path(file).filename().string()] = text;
    story += fmt::format("moved {} to {}; ", file, folder);
  }

  /// The backup is wrong in every hook that the file has written.
  void backUp(const std::string& file) {
    if (isUntouched(files.at(file), assignment_) || holdsStub(files.at(file))) return;
    const std::string stem = fs::path(file).stem();
    const std::string name =
        oneOf({stem + " - Copy.cpp", stem + "_old.cpp", "backup/" + stem + ".cpp"});
    std::string text = files.at(file);
    for (const Hook& hook : assignment_.hooks) text = withBody(text, hook, "std::abort();");
    files[name] = text;
    story += fmt::format("backed {} up as {}; ", file, name);
  }

  const Assignment& assignment_;
  Random random_;
};

class Rewriting : public testing::TestWithParam<std::string> {
 protected:
  /// Of the assignment's valid solutions, the seed picks one. REWRITINGS=N tries N more.
  static void expectTheSameMark(const char* compiler, std::uint64_t seed) {
    setenv("TUMBLE_CXX", compiler, 1);
    const Marker marker(GetParam(), {}, Profile::Check);
    unsetenv("TUMBLE_CXX");
    const CalibrationSet set = CalibrationSet::load(marker.assignment());
    const KnownSolution& valid = set.valid.at(seed / 2 % set.valid.size());
    Rewriter rewriter(marker.assignment(), valid.solution.files, seed);
    rewriter.rewrite();
    FileTree tree;
    for (const auto& [path, content] : rewriter.files) {
      tree[fs::path("hand-in/code/" + path).lexically_normal()] = content;
    }

    SCOPED_TRACE(fmt::format("{}, seed {}, {}: {}", valid.name, seed, compiler, rewriter.story));
    const Solution solution = findSolution(tree, marker.assignment(), true).value();
    Progress quiet(false);
    Result result = marker.mark(solution, marker.builder().build(solution, 1, quiet), {}, quiet);
    EXPECT_THAT(result.compileErrors, testing::IsEmpty());
    EXPECT_EQ(holdIfInDoubt(result, 100), "");
    for (const CheckResult& check : result.checks) {
      const bool earned = std::ranges::count(valid.parts, partOf(check.id)) > 0 &&
                          std::ranges::count(valid.penalty, check.id) == 0;
      EXPECT_EQ(check.status == CheckStatus::Passed, earned) << check.id << ": " << check.message;
    }
  }
};

TEST_P(Rewriting, MovesNoMark) {
  expectTheSameMark("clang++", 0);
}

TEST_P(Rewriting, MovesNoMarkWithBothCompilers) {
  const char* more = std::getenv("REWRITINGS");
  for (std::uint64_t seed = 1; seed <= 2 + (more != nullptr ? std::stoul(more) : 0); ++seed) {
    expectTheSameMark(seed % 2 == 0 ? "clang++" : "g++", seed);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Rewriting,
                         testing::Values("rigid-bodies", "particles", "ragdoll", "ik"),
                         [](const auto& each) { return split(each.param, '-').front(); });

}  // namespace
}  // namespace tumble
