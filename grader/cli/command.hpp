// How a command tells the program its name, its options and what it does. Only main.cpp knows the
// library that parses them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/input/input_error.hpp"
#include "grader/engine/assignment/assignment.hpp"
#include "grader/system/parallel.hpp"

namespace tumble {

enum ExitCode {
  Success = 0,
  FellShort = 1,  ///< a check failed, the base is not attempted, no compile, a simulation broke
  BadInput = 2,
  GraderBroke = 3,
};

/// What the command line gives. An option that the command does not take keeps its default.
struct Arguments {
  // What to work on.
  std::string assignment = defaultAssignment;
  std::string sceneOwner;  ///< --assignment where a scene can tell it, so it has no default
  std::string course, solution, scene, check, only, worksheet, shard, layout;
  std::vector<std::string> inputs;
  std::optional<std::uint64_t> seed;
  bool seedFollowsCode = false;

  // How to build and run it.
  int jobs = coreCount();
  bool debug = false, release = false, sanitize = false;
  bool watch = false, paused = false, acceptGaps = false;
  bool hasGoogleTestFlags = false;

  // What to write.
  std::string out, format, json, html;
  bool noVideos = false;
  bool noFindings = false;

  // How to show a motion.
  std::string size, speed, blur, show, scale = "1";
  int framesPerSecond = 30, every = 1;
  bool wireframe = false;

  // For `desk`, and for `similarity`.
  std::optional<std::uint64_t> port;
  std::string host, origin;
  std::vector<std::string> earlier;
  std::string marks;

  // For `update`.
  std::string newKit, kit;
  bool undo = false;

  // For `pack`, `convert`, `new` and `calibrate`, in that order.
  std::string report, videos;
  bool codeOnly = false;
  std::string resultFile, problem;
  std::string newName, original;
  int validSeeds = 1, referenceSeeds = 1, mistakeSeeds = 1, sample = 0;
};

struct Option {
  const char* name;  ///< "--name" for an option or flag; a word in capitals for an argument
  /// Where its value goes. A bool is a flag, and an int must be at least 1.
  std::variant<bool Arguments::*, int Arguments::*, std::optional<std::uint64_t> Arguments::*,
               std::string Arguments::*, std::vector<std::string> Arguments::*>
      value;
  const char* help;
  const char* valueName = "";  ///< such as "DIR"
  bool required = false;
};

struct Subcommand {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  std::vector<Option> options;

  /// Bad input is an InputError. Any other exception is a fault of the grader.
  ExitCode (*run)(const Arguments& given);
};

/// Each command of this build calls it once, as the program starts.
bool registerSubcommand(const Subcommand& command) noexcept;

}  // namespace tumble
