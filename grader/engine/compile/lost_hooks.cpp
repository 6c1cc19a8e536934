#include "grader/engine/compile/lost_hooks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/system/source_text.hpp"
#include "grader/system/text.hpp"

namespace tumble {

void findLostHooks(CompileError& error, const std::string& source, const Assignment& assignment) {
  // Its own name counts too, as the slip may be in the very line that names a hook.
  if (isTaskFile(error.file, assignment)) error.taskFiles.insert(plainName(error.file));
  const std::string code = bareCode(source);
  for (const Hook& hook : assignment.hooks) {
    for (std::size_t at = 0; (at = findWord(code, hook.name, at)) != std::string::npos; ++at) {
      // Without the rest, a brace that is missing from an earlier function hides nothing.
      const std::size_t end = code.find_first_of(";}", at);
      const std::string start = code.substr(at, end - std::min(at, end));
      const std::vector<FunctionText> found = functionsIn(start);
      const bool isDefinition = !found.empty() && found[0].name == hook.name &&
                                std::ranges::count(start.substr(0, start.find('{')), ')') == 1;
      if (!isDefinition) continue;
      error.isWritten[hook.name] |= !found[0].body.starts_with("notAttempted(");
      if (error.isWritten[hook.name]) error.taskFiles.insert(hook.file);
    }
  }
}

std::string withHooksAsStubs(std::string source, const Assignment& assignment) {
  std::vector<FunctionText> functions = functionsIn(source);
  std::ranges::reverse(functions);  // so that a change moves none that is still to come
  for (const FunctionText& function : functions) {
    const Hook* hook = assignment.findHook(function.name);
    if (hook == nullptr || !holdsStub(hook->fallback)) continue;
    const std::size_t size = function.end - function.start;
    const auto lines = std::ranges::count(source.substr(function.start, size), '\n');
    source.replace(function.start, size,
                   hook->fallback + std::string(static_cast<std::size_t>(lines), '\n'));
  }
  return source;
}

std::vector<CompileError> misdeclaredHooks(const Definitions& definitions,
                                           const HookSymbols& hooks) {
  std::vector<CompileError> errors;
  for (const CompiledFile& unit : definitions.units) {
    for (const auto& [symbol, definition] : unit.symbols.defined) {
      if (definition.isWeak) continue;
      const std::string own = qualifiedName(symbol);
      for (const std::string& hook : hooks.symbols) {
        const std::string name = nameInSource(hook);
        if (own != name && own != qualifiedName(hook)) continue;
        const CompiledFile* supplier = definitions.supplierOf(hook);
        if (supplier != nullptr && !hooks.isStub(*supplier, hook)) continue;
        errors.push_back(
            {unit.file,
             fmt::format("In {}, {} is never called by the framework. Give it the very signature "
                         "and namespace that hooks.hpp has.",
                         printable(unit.file), name),
             {hooks.fileOf(hook)},
             {{name, true}}});
      }
    }
  }
  return errors;
}

}  // namespace tumble
