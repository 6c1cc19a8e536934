#include "grader/system/source_text.hpp"

#include <algorithm>
#include <cctype>

namespace tumble {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n";

bool isInName(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Past the end of the comment or literal that starts at `at`; `at` itself if none does.
std::size_t pastInertText(std::string_view source, std::size_t at) {
  const std::string_view rest = source.substr(at);
  if (rest.starts_with("//")) return std::min(source.find('\n', at), source.size());
  if (rest.starts_with("/*")) return std::min(source.find("*/", at + 2), source.size() - 2) + 2;
  const bool separatesDigits = rest[0] == '\'' && at > 0 && isInName(source[at - 1]);
  if ((rest[0] != '"' && rest[0] != '\'') || separatesDigits) return at;
  std::size_t end = at + 1;
  while (end < source.size() && source[end] != rest[0] && source[end] != '\n') {
    end += source[end] == '\\' ? 2U : 1U;
  }
  return std::min(end + 1, source.size());
}

/// The bracket that closes the one at `at`, or the end of the code.
std::size_t closingOf(std::string_view code, std::size_t at) {
  const char opening = code[at];
  const char closing = opening == '(' ? ')' : '}';
  for (int depth = 0; at < code.size(); ++at) {
    depth += code[at] == opening ? 1 : code[at] == closing ? -1 : 0;
    if (depth == 0) break;
  }
  return at;
}

/// The semicolon or brace that ends the statement at `at`.
std::size_t endOfStatement(std::string_view code, std::size_t at) {
  for (; at < code.size() && code[at] != ';'; ++at) {
    if (code[at] == '{') return closingOf(code, at);
    if (code[at] == '(') at = closingOf(code, at);
  }
  return std::min(at, code.size());
}

}  // namespace

std::string bareCode(std::string_view source) {
  std::string code(source);
  for (std::size_t at = 0; at < code.size();) {
    const std::size_t end = pastInertText(source, at);
    const bool isComment = source[at] == '/';
    if (end == at) ++at;
    for (; at < end; ++at) {
      const bool misleads = std::string_view("(){};").find(code[at]) != nowhere;
      if (code[at] != '\n' && (isComment || misleads)) code[at] = ' ';
    }
  }
  return code;
}

std::size_t findWord(std::string_view code, std::string_view word, std::size_t from) {
  for (std::size_t at = code.find(word, from); at != nowhere; at = code.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !isInName(code[at - 1])) && (end == code.size() || !isInName(code[end]))) {
      return at;
    }
  }
  return nowhere;
}

std::vector<FunctionText> functionsIn(std::string_view source) {
  const std::string code = bareCode(source);
  std::vector<FunctionText> functions;
  for (std::size_t at = code.find('(', 1); at != nowhere; at = code.find('(', at)) {
    const std::size_t nameEnd = code.find_last_not_of(blanks, at - 1) + 1;
    std::size_t nameStart = nameEnd;
    while (nameStart > 0 && isInName(code[nameStart - 1])) --nameStart;
    at = code.find_first_of(";{(", closingOf(code, at));
    if (at == nowhere || code[at] != '{') continue;
    const std::size_t end = closingOf(code, at);
    std::string body = code.substr(at + 1, end - at - 1);
    std::erase_if(body, [](char letter) { return blanks.find(letter) != nowhere; });
    functions.push_back({code.substr(nameStart, nameEnd - nameStart), body, at + 1, end});
    at = end;
  }
  return functions;
}

std::vector<LoopText> loopsIn(std::string_view source) {
  // Each loop takes a pass over its text, so a file that is made of little else would take long.
  constexpr std::size_t mostLoops = 2000;
  const std::string code = bareCode(source);
  const auto lineAt = [&](std::size_t at) {
    return static_cast<std::size_t>(1 + std::ranges::count(code.substr(0, at), '\n'));
  };
  std::vector<LoopText> loops;
  for (const std::string_view word : {"do", "while", "for"}) {
    for (std::size_t at = findWord(code, word); at != nowhere && loops.size() < mostLoops;
         at = findWord(code, word, at + 1)) {
      std::size_t end = endOfStatement(code, at);
      if (word == "do") end = endOfStatement(code, end + 1);
      const std::size_t head = code.find('(', at);
      const bool overRange =
          word == "for" && head != nowhere && code.find(';', head) > closingOf(code, head);
      loops.push_back({lineAt(at), lineAt(end), overRange});
    }
  }
  std::ranges::stable_sort(loops, {}, &LoopText::firstLine);
  return loops;
}

}  // namespace tumble
