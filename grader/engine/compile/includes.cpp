#include "grader/engine/compile/includes.hpp"

#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <tuple>

#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/source_text.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// Where the headers of base/ go that the prelude does not have. No file of a solution is hidden.
const std::string kitFolder = ".kit/";

std::string withSlashes(const std::string& name) {
  return withReplaced(name, "\\", "/");
}

std::optional<fs::path> kitFile(const std::string& header, const Assignment& assignment) {
  for (const fs::path& root : {assignment.root, sourceFolder()}) {
    std::error_code absent;
    if (header.ends_with(".hpp") && is_regular_file(root / header, absent)) return root / header;
  }
  return {};
}

/// Adds the header of base/ that `name` means, and all that it includes.
void addKitHeaders(const std::string& name, const Assignment& assignment,
                   std::set<std::string>& headers) {
  const std::optional<std::string> header = kitHeader(name, assignment);
  if (!header || !headers.insert(*header).second) return;
  for (const std::string& next : quotedIncludes(readFile(kitFile(*header, assignment).value()))) {
    addKitHeaders(next, assignment, headers);
  }
}

/// Names that Visual Studio knows, each with what means the same here. The C library's functions
/// for floats belong in std, but GNU's library did not put them there until its version 14.
std::map<std::string, std::string> windowsWords() {
  std::map<std::string, std::string> all{{"__forceinline", "inline"}, {"__int64", "long long"},
                                         {"_isnan", "std::isnan"},    {"_finite", "std::isfinite"},
                                         {"printf_s", "printf"},      {"fprintf_s", "fprintf"}};
  for (const std::string name :
       {"acos", "asin", "atan",  "atan2", "ceil", "cos", "cosh", "exp",  "fabs", "floor",
        "fmod", "log",  "log10", "modf",  "pow",  "sin", "sinh", "sqrt", "tan",  "tanh"}) {
    for (const char precision : {'f', 'l'}) all["std::" + name + precision] = name + precision;
  }
  return all;
}

/// What a student's Eigen 5 compiles, and a grader's Eigen 3.4 does not.
std::vector<std::string> newEigenNamesIn(const std::string& text) {
  std::vector<std::string> names{".asSkewSymmetric",
                                 ".isSkewSymmetric",
                                 "::SkewSymmetricMatrix3",
                                 ".canonicalEulerAngles",
                                 ".coeffsScalarFirst",
                                 ".coeffsScalarLast",
                                 "::FromCoeffsScalar",
                                 "::EqualSpaced",
                                 ".setEqualSpaced",
                                 ".cwiseSquare",
                                 ".cwiseCbrt",
                                 ".cwiseGreater",
                                 ".cwiseLess",
                                 ".cwiseTyped"};
  std::erase_if(names, [&](const std::string& name) {
    return !contains(text, name) || !contains(bareCode(text), name);
  });
  return names;
}

/// Gathers the files of one unit.
struct Gatherer {
  const FileTree& files;
  const Assignment& assignment;
  std::vector<std::string> wanted;
  FileTree sources{};
  std::vector<std::string> notes{};

  void gather() {
    while (!wanted.empty()) {
      const std::string path = std::move(wanted.back());
      wanted.pop_back();
      if (sources.contains(path)) continue;
      std::vector<std::string> lines = split(textOf(path), '\n');
      for (std::string& line : lines) {
        const std::optional<std::string> name = includeIn(line);
        if (!name) continue;
        const std::size_t start = line.find_first_of("\"<") + 1;
        const bool inQuotes = line[start - 1] == '"';
        const std::optional<std::string> found = fileFor(*name, inQuotes, path);
        line.replace(start - 1, name->size() + 2,
                     found ? '"' + *found + '"'
                           : line[start - 1] + systemName(*name) + line[start + name->size()]);
      }
      sources[path] = join(lines, "\n") + "\n";
    }
  }

  std::string textOf(const std::string& path) {
    if (path.starts_with(kitFolder)) {
      return readFile(kitFile(path.substr(kitFolder.size()), assignment).value());
    }
    std::string text = inUtf8(files.at(path));
    // Old editors end a line with a return alone, or a file with Ctrl-Z.
    if (!contains(text, "\n")) std::ranges::replace(text, '\r', '\n');
    if (text.ends_with('\x1a')) text.pop_back();
    if (lowerCase(path).ends_with(".txt")) {
      notes.push_back(
          fmt::format("{} was read as {}.", printable(path), printable(plainName(path))));
    }
    static const auto words = windowsWords();
    for (const auto& [word, standard] : words) {
      if (!contains(text, word) || findWord(bareCode(text), word) == std::string::npos) continue;
      // A solution that has seen to this itself is left alone.
      if (contains(text, "define " + word)) continue;
      for (std::size_t at = 0; (at = findWord(text, word, at)) != std::string::npos; ++at) {
        text.replace(at, word.size(), standard);
      }
      notes.push_back(fmt::format("In {}, {} was read as {}: not every compiler has it.",
                                  printable(path), word, standard));
    }
    for (const std::string& name : newEigenNamesIn(text)) {
      notes.push_back(fmt::format(
          "In {}, do without Eigen's {}: it is new in Eigen 5, and a grader with Eigen 3.4 cannot "
          "compile it.",
          printable(path), name.substr(name.find_first_not_of(".:"))));
    }
    return text;
  }

  /// What to include instead of `name`, if that is one of the solution's files or of the kit's.
  std::optional<std::string> fileFor(const std::string& name, bool inQuotes,
                                     const std::string& includer) {
    const auto from = [&](const std::string& path) -> std::string {
      wanted.push_back(path);
      return fs::path(path).lexically_proximate(fs::path(includer).parent_path());
    };
    const auto own =
        includer.starts_with(kitFolder) ? std::nullopt : includedFile(name, includer, files);
    const bool namesBase = contains("/" + lowerCase(withSlashes(name)), "/base/");
    const auto header = own && !namesBase ? std::nullopt : kitHeader(name, assignment);
    if (header) {
      if (header->ends_with(assignment.name + "/hooks.hpp")) return "cstddef";
      std::set<std::string> precompiled;
      addKitHeaders("base/" + assignment.name + "/hooks.hpp", assignment, precompiled);
      addKitHeaders("base/physics/math.hpp", assignment, precompiled);
      return precompiled.contains(*header) ? "cstddef" : from(kitFolder + *header);
    }
    if (!own) return {};
    if (!inQuotes && !contains(name, "..") && !name.starts_with('/')) {
      // In angle brackets, a header of the system's comes first.
      const fs::path forwarder = lastIncludeFolder / fs::path(systemName(name));
      wanted.push_back(*own);
      sources[forwarder] =
          fmt::format("#include \"{}\"\n",
                      fs::path(*own).lexically_proximate(forwarder.parent_path()).string());
      return {};
    }
    if (lowerCase(fs::path(*own).filename()) != lowerCase(fs::path(withSlashes(name)).filename())) {
      notes.push_back(fmt::format("{} was taken for \"{}\".", printable(*own), printable(name)));
    }
    return from(*own);
  }

  static std::string systemName(const std::string& name) {
    for (const char* header : {"Eigen/Dense", "Eigen/Core", "Eigen/Geometry"}) {
      if (("/" + lowerCase(withSlashes(name))).ends_with("/" + lowerCase(header))) return header;
    }
    return withSlashes(name);
  }
};

}  // namespace

std::optional<std::string> includeIn(const std::string& line) {
  const std::string directive = trimmed(line);
  if (!directive.starts_with('#')) return {};
  if (!trimmed(directive.substr(1)).starts_with("include")) return {};
  const std::size_t opening = line.find_first_of("\"<");
  const std::size_t closing = line.find_first_of("\">", opening + 1);
  if (opening == std::string::npos || closing == std::string::npos) return {};
  return line.substr(opening + 1, closing - opening - 1);
}

std::vector<std::string> quotedIncludes(const std::string& source) {
  std::vector<std::string> names;
  for (const std::string& line : split(inUtf8(source), '\n')) {
    const std::optional<std::string> name = includeIn(line);
    if (name && contains(line, '"' + *name)) names.push_back(*name);
  }
  return names;
}

std::optional<std::string> includedFile(const std::string& name, const std::string& includer,
                                        const FileTree& files) {
  const std::string wanted = withSlashes(name);
  const std::string beside = fs::path(folderOf(includer) + wanted).lexically_normal();
  const std::string plain = plainName(wanted);
  const auto alike = [](auto a, auto aEnd, auto b, auto bEnd) {
    return std::mismatch(a, aEnd, b, bEnd).first - a;
  };
  const auto fit = [&](const std::string& path) {
    const std::string ours = "/" + lowerCase(path);
    const std::string theirs = "/" + lowerCase(wanted);
    return std::tuple(path == beside, lowerCase(path) == lowerCase(beside),
                      alike(ours.rbegin(), ours.rend(), theirs.rbegin(), theirs.rend()),
                      !isCalledBackup(path),
                      alike(path.begin(), path.end(), includer.begin(), includer.end()),
                      -std::ranges::count(path, '/'), path);
  };
  std::optional<std::string> best;
  for (const auto& file : files) {
    // A vendored library has thousands of files, so the cheap test comes first.
    const char* fileName = file.first.c_str() + (file.first.rfind('/') + 1);
    if (strncasecmp(fileName, plain.c_str(), plain.find('.')) != 0) continue;
    if (plainName(file.first) != plain || (file.first == includer && includer != beside)) continue;
    if (!best || fit(file.first) > fit(*best)) best = file.first;
  }
  return best;
}

std::optional<std::string> kitHeader(const std::string& name, const Assignment& assignment) {
  const std::string path = "/" + lowerCase(fs::path(withSlashes(name)).lexically_normal());
  const std::size_t start = path.rfind("/base/");
  if (start != std::string::npos) {
    const std::string header = path.substr(start + 1);
    return kitFile(header, assignment) ? std::optional(header) : std::nullopt;
  }
  if (contains(path, "..")) return {};
  for (const std::string& folder :
       {"base/" + assignment.name, std::string("base/physics"), std::string("base")}) {
    if (kitFile(folder + path, assignment)) return folder + path;
  }
  return {};
}

FileTree sourcesFor(const std::string& unit, const FileTree& files, const Assignment& assignment,
                    std::vector<std::string>* notes) {
  Gatherer gatherer{files, assignment, {unit}};
  gatherer.gather();
  if (notes != nullptr) notes->insert(notes->end(), gatherer.notes.begin(), gatherer.notes.end());
  return gatherer.sources;
}

}  // namespace tumble
