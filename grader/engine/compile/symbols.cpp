#include "grader/engine/compile/symbols.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <cstdlib>
#include <memory>

#include "grader/engine/compile/build_cache.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// From objdump's listing to "KIND SIZE NAME", for each symbol that other files can see. The kinds
/// are nm's: T and W defined, U and w needed.
std::string condensed(const std::string& listing, const ObjectFormat& format) {
  std::string text;
  for (const std::string& line : split(listing, '\n')) {
    const std::optional<ListedSymbol> symbol = format.symbolIn(line);
    if (!symbol || (symbol->isWeak && !symbol->isNeeded && !symbol->isConstant)) continue;
    text += fmt::format("{} {} {}\n", (symbol->isNeeded ? "Uw" : "TW")[symbol->isWeak ? 1 : 0],
                        symbol->bytes, symbol->name);
  }
  return text;
}

/// An instruction is listed as "ADDRESS:\tMNEMONIC OPERANDS". These are x86-64's and ARM64's.
Body bodyIn(const std::string& listing) {
  bool returns = false;
  bool computes = false;
  for (const std::string& line : split(listing, '\n')) {
    if (!line.starts_with(' ') || !contains(line, "\t")) continue;
    const std::string instruction = line.substr(line.find('\t') + 1);
    const auto is = [&](const char* mnemonic) { return instruction.starts_with(mnemonic); };
    returns |= is("ret");
    computes |=
        !is("ret") && !is("nop") && !is("endbr") && !is("bti") && !is("paci") && !is("auti");
  }
  const bool throws = contains(listing, "__cxa_throw") || contains(listing, "notAttempted");
  return throws && !returns ? Body::Stub : computes ? Body::Work : Body::Empty;
}

}  // namespace

std::string runObjectTool(const Workshop& workshop, std::vector<std::string> words) {
  const std::optional<fs::path> program = findProgram(words.front());
  if (!program)
    throw std::runtime_error(words.front() + " is missing; `tumble doctor` says how to get it");
  words.front() = *program;
  const Finished result = workshop.runToVerdict(words);
  if (result.exitCode == 0) return result.output;
  throw std::runtime_error(words.front() + " failed: " + shortened(result.output, 400));
}

void CompiledFile::readSymbols(const std::string& key) {
  const fs::path listing = cachedFile(key + ".symbols", [&] {
    const Workshop workshop(confinement);
    return condensed(runObjectTool(workshop, {format->objdump, "--syms", workshop.lend(object)}),
                     *format);
  });
  for (const std::string& line : split(readFile(listing), '\n')) {
    const std::vector<std::string> words = split(line, ' ');
    if (words.size() != 3) continue;
    if (line[0] == 'w' || line[0] == 'U') {
      needed[words[2]] |= line[0] == 'w';
    } else {
      defined[words[2]] = {line[0] == 'W', std::stoul(words[1])};
    }
  }
}

Body CompiledFile::bodyOf(const std::string& symbol) const {
  constexpr std::size_t longestEmptyFunction = 16;
  const bool isShort = defined.at(symbol).bytes <= longestEmptyFunction;
  if (!isShort && !needed.contains("__cxa_throw")) return Body::Work;
  const fs::path verdict = cachedFile(hashOf({object.filename(), symbol}) + ".body", [&] {
    const Workshop workshop(confinement);
    const Body body = bodyIn(runObjectTool(
        workshop, {format->objdump, format->disassembleOption + format->symbolPrefix + symbol,
                   "--reloc", "--no-show-raw-insn", workshop.lend(object)}));
    return std::to_string(static_cast<int>(body));
  });
  return static_cast<Body>(std::stoi(readFile(verdict)));
}

fs::path CompiledFile::renamed(const std::map<std::string, std::string>& names) const {
  if (names.empty()) return object;
  std::string list;
  for (const auto& [before, after] : names)
    list += fmt::format("{0}{1} {0}{2}\n", format->symbolPrefix, before, after);
  return cached(hashOf({object.filename(), list}) + ".o", [&](const fs::path& copy) {
    const Workshop workshop(confinement);
    workshop.write("names", list);
    std::vector<std::string> words = format->objcopy;
    words.insert(words.end(), {"--redefine-syms=names", workshop.lend(object), "copy"});
    runObjectTool(workshop, words);
    workshop.take("copy", copy);
  });
}

std::string qualifiedName(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  const std::string name = demangled && symbol.starts_with("_Z") ? demangled.get() : symbol;
  return name.substr(0, name.find_first_of("([<"));
}

std::string nameInSource(const std::string& symbol) {
  const std::string name = qualifiedName(symbol);
  return shortened(name.substr(name.rfind(':') + 1), 80);
}

}  // namespace tumble
