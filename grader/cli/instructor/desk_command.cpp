#include "grader/classroom/desk/desk.hpp"
#include "grader/classroom/desk/server.hpp"
#include "grader/cli/arguments.hpp"

namespace tumble {
namespace {

DeskAddress chosenAddress(const Arguments& given) {
  DeskAddress address;
  if (!given.host.empty()) address.host = given.host;
  if (given.port > 65535) throw InputError("--port takes a whole number from 0 to 65535");
  address.port = static_cast<int>(given.port.value_or(0));
  address.origin = lowerCase(given.origin);
  if (address.origin.ends_with('/')) address.origin.pop_back();
  const bool isUrl =
      address.origin.starts_with("https://") || address.origin.starts_with("http://");
  if (!address.origin.empty() && (!isUrl || std::ranges::count(address.origin, '/') != 2)) {
    throw InputError("--origin takes a scheme and a host, like https://desk.example.edu, not '{}'",
                     given.origin);
  }
  return address;
}

ExitCode runDesk(const Arguments& given) {
  const DeskAddress address = chosenAddress(given);
  if (given.course.empty()) throw InputError("--course needs the name of a folder");
  Desk desk(given.out, given.course, [&] {
    Arguments marking = given;
    marking.assignment = Roster::load(ResultsFolder(given.out)).assignment;
    std::vector<std::string> gaps;
    return testedConfinement(marking, gaps);
  });
  serveDesk(desk, address, [&](int port) {
    const std::string host = address.host == "0.0.0.0" ? "127.0.0.1" : address.host;
    const std::string key = desk.keyOf(instructorName);
    fmt::print("http://{}:{}/?key={}\n", host, port, key);
    if (!address.origin.empty()) fmt::print("{}/?key={}\n", address.origin, key);
    std::fflush(stdout);
    Progress().say("That link is the instructor's, so keep it to yourself. Ctrl-C stops the desk.");
  });
  return Success;
}

const bool deskRegistered = registerSubcommand(
    {"desk",
     "Mark reports and videos, and settle doubtful scores, in a browser",
     {"tumble desk marks --course course", "tumble desk marks --course course --port 8300"},
     {{"MARKS", &Arguments::out, "The folder that `tumble grade` filled", "", true},
      {"--course", &Arguments::course,
       "The course that it was graded with, which takes the decisions", "DIR", true},
      {"--port", &Arguments::port, "The port to listen on (default: 0, any that is free)", "N"},
      {"--host", &Arguments::host, "The address to listen on (default: 127.0.0.1)", "ADDRESS"},
      {"--origin", &Arguments::origin, "Where markers reach the desk through a proxy", "URL"},
      acceptGapsOption},
     runDesk});

}  // namespace
}  // namespace tumble
