#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <map>

#include "base/input/input_error.hpp"
#include "base/input/nearest_word.hpp"
#include "grader/cli/command.hpp"
#include "grader/engine/marks/test_program.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// Stricter than the parser's own conversion, which takes "-1" for a large number and "010" for 8.
std::uint64_t wholeNumber(const Option& option, const std::string& text, std::uint64_t least,
                          std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < least || number > most) {
    throw InputError(fmt::format("{} takes a whole number from {} to {}, not '{}'", option.name,
                                 least, most, text));
  }
  return number;
}

CLI::Option* addOption(CLI::App& app, const Option& option) {
  if (bool* const* flag = std::get_if<bool*>(&option.value)) {
    return app.add_flag(option.name, **flag, option.help);
  }
  if (auto* const* list = std::get_if<std::vector<std::string>*>(&option.value)) {
    return app.add_option(option.name, **list, option.help);
  }
  const auto store = [option](const std::string& text) {
    if (auto* const* word = std::get_if<std::string*>(&option.value)) {
      **word = text;
    } else if (int* const* count = std::get_if<int*>(&option.value)) {
      **count = static_cast<int>(wholeNumber(option, text, 1, 1'000'000'000));
    } else {
      *std::get<std::optional<std::uint64_t>*>(option.value) =
          wholeNumber(option, text, 0, UINT64_MAX);
    }
  };
  return app.add_option_function<std::string>(option.name, store, option.help);
}

int runProgram(int count, char** words) {
  CLI::App app("Tumble: a framework and autograder for physics simulation assignments.", "tumble");
  app.set_version_flag("--version", "tumble " + tumbleVersion());
  app.require_subcommand(1);
  std::map<std::string, Subcommand*> byName;
  for (Subcommand* command : subcommands()) byName[command->manual().name] = command;
  std::vector<std::string> names;
  for (const auto& [name, command] : byName) {
    const Subcommand::Manual manual = command->manual();
    CLI::App* parser = app.add_subcommand(name, manual.summary);
    parser->footer("Examples:\n  " + join(manual.examples, "\n  "));
    for (const Option& option : manual.options) {
      addOption(*parser, option)->type_name(option.valueName)->required(option.required);
    }
    names.push_back(name);
  }

  // A test explorer knows of no commands, so with GoogleTest's flags `check` may go unsaid.
  const bool isTestRun = byName.at("check")->hasGoogleTestFlags = takeGoogleTestFlags(count, words);
  std::vector<const char*> all(words, words + count);
  if (isTestRun && (count < 2 || words[1][0] == '-')) all.insert(all.begin() + 1, "check");
  if (isTestRun && all[1] != std::string("check"))
    throw InputError("only `check` takes --gtest flags");

  if (all.size() < 2) {
    fmt::print(stderr, "{}", app.help());
    return BadInput;
  }
  if (all[1][0] != '-' && !byName.contains(all[1])) {
    throw InputError(fmt::format("unknown command '{}'; the nearest is '{}'", all[1],
                                 nearestWord(all[1], names)));
  }
  try {
    app.parse(static_cast<int>(all.size()), all.data());
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Success : BadInput;
  }
  return byName.at(app.get_subcommands().front()->get_name())->run();
}

int complain(const char* prefix, const std::exception& error, ExitCode code) {
  std::fprintf(stderr, "tumble: %s%s\n", prefix, printable(error.what()).c_str());
  return code;
}

}  // namespace

std::vector<Subcommand*>& subcommands() {
  static std::vector<Subcommand*> commands;
  return commands;
}

}  // namespace tumble

int main(int count, char** words) {
  tumble::discardPendingFilesOnInterrupt();
  try {
    return tumble::runProgram(count, words);
  } catch (const tumble::InputError& error) {
    return tumble::complain("", error, tumble::BadInput);
  } catch (const std::exception& error) {
    return tumble::complain("cannot go on: ", error, tumble::GraderBroke);
  }
}
