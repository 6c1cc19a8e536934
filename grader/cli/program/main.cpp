#include <CLI/CLI.hpp>
#include <charconv>
#include <map>

#include "base/input/nearest_word.hpp"
#include "grader/cli/command.hpp"
#include "grader/cli/kit_upkeep.hpp"
#include "grader/engine/assignment/tailoring.hpp"
#include "grader/engine/marks/gtest_runner.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::map<std::string, Subcommand>& subcommands() {
  static std::map<std::string, Subcommand> byName;
  return byName;
}

/// Stricter than the parser's own conversion, which takes "-1" for a large number and "010" for 8.
std::uint64_t wholeNumber(const Option& option, const std::string& text, std::uint64_t least,
                          std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < least || number > most) {
    throw InputError("{} takes a whole number from {} to {}, not '{}'", option.name, least, most,
                     text);
  }
  return number;
}

CLI::Option* addOption(CLI::App& app, const Option& option, Arguments& given) {
  if (const auto* flag = std::get_if<bool Arguments::*>(&option.value)) {
    return app.add_flag(option.name, given.*(*flag), std::string(option.help));
  }
  if (const auto* list = std::get_if<std::vector<std::string> Arguments::*>(&option.value)) {
    return app.add_option(option.name, given.*(*list), std::string(option.help));
  }
  const auto store = [option, &given](const std::string& text) {
    if (const auto* word = std::get_if<std::string Arguments::*>(&option.value)) {
      given.*(*word) = text;
    } else if (const auto* count = std::get_if<int Arguments::*>(&option.value)) {
      given.*(*count) = static_cast<int>(wholeNumber(option, text, 1, 1'000'000'000));
    } else {
      given.*std::get<std::optional<std::uint64_t> Arguments::*>(option.value) =
          wholeNumber(option, text, 0, UINT64_MAX);
    }
  };
  return app.add_option_function<std::string>(option.name, store, option.help);
}

/// The first folder that has an assignment is the one that counts.
void warnOfHiddenAssignments() {
  const std::vector<fs::path> folders = sourceFolders();
  if (folders.size() == 1) return;
  for (const std::string& name : Assignment::names()) {
    const fs::path used = Assignment::rootOf(name);
    for (const fs::path& folder : folders) {
      if (!exists(folder / "grader" / name / "assignment.toml") || equivalent(folder, used))
        continue;
      fmt::print(stderr,
                 "tumble: warning: {0} in TUMBLE_PATH is ignored, as {1} has an assignment of that "
                 "name too. `tumble new NAME --from {2}` makes a copy with a name of its own.\n",
                 (folder / "grader" / name).string(), used.string(), name);
    }
  }
}

int runProgram(int count, char** words) {
  CLI::App app("Tumble: a framework and autograder for physics simulation assignments.", "tumble");
  app.set_version_flag("--version", "tumble " + tumbleVersion());
  app.require_subcommand(1);
  Arguments given;
  std::vector<std::string> names;
  for (const auto& [name, command] : subcommands()) {
    CLI::App* parser = app.add_subcommand(name, command.summary);
    parser->footer("Examples:\n  " + join(command.examples, "\n  "));
    for (const Option& option : command.options) {
      addOption(*parser, option, given)->type_name(option.valueName)->required(option.required);
    }
    names.push_back(name);
  }

  std::vector<char*> original(words, words + count + 1);
  // A test explorer knows of no commands, so with GoogleTest's flags `check` may go unsaid.
  const bool isTestRun = given.hasGoogleTestFlags = takeGoogleTestFlags(count, words);
  std::vector<const char*> all(words, words + count);
  if (isTestRun && (count < 2 || words[1][0] == '-')) all.insert(all.begin() + 1, "check");
  if (isTestRun && all[1] != std::string("check"))
    throw InputError("only `check` takes --gtest flags");

  if (all.size() < 2 || all[1] != std::string("update")) catchUpWithKit(original.data());
  if (all.size() < 2) {
    fmt::print(stderr, "{}", app.help());
    return BadInput;
  }
  if (all[1][0] != '-' && !subcommands().contains(all[1])) {
    throw InputError("unknown command '{}'; the nearest is '{}'", all[1],
                     nearestWord(all[1], names));
  }
  try {
    app.parse(static_cast<int>(all.size()), all.data());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Success : BadInput;
  }
  if (!given.course.empty()) followCourse(given.course);
  warnOfHiddenAssignments();
  return subcommands().at(app.get_subcommands().front()->get_name()).run(given);
}

int complain(const char* prefix, const std::exception& error, ExitCode code) {
  std::fprintf(stderr, "tumble: %s%s\n", prefix, printable(error.what()).c_str());
  return code;
}

}  // namespace

bool registerSubcommand(const Subcommand& command) noexcept {
  return subcommands().emplace(command.name, command).second;
}

}  // namespace tumble

int main(int count, char** words) {
  tumble::discardPendingFilesOnInterrupt();
  tumble::useOwnEnvironment();
  try {
    return tumble::runProgram(count, words);
  } catch (const tumble::InputError& error) {
    return tumble::complain("", error, tumble::BadInput);
  } catch (const std::exception& error) {
    return tumble::complain("cannot go on: ", error, tumble::GraderBroke);
  }
}
