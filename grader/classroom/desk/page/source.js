// A student's code, with the comments on its lines.

/** The line of the first compile error, or else the file of the first failure.
 * @param {HandIn} handIn @param {Mark} mark */
function firstPlaceToRead({ source }, mark) {
  const clue = mark.compileErrors[0] ?? mark.checks.find((check) => check.evidence && check.status !== "blocked")?.evidence?.place ?? "";
  const file = fileNamedIn(source, clue) ?? source.find((one) => !one.untouched) ?? source[0];
  return { file: file?.path ?? "", line: Math.min(Number(clue.match(/^[^:\n]*:(\d+):/)?.[1] ?? 1), file?.lines.length ?? 1) };
}

/** @param {SourceFile[]} source @param {string} text */
function fileNamedIn(source, text) {
  const named = `/${text.split(/[:,\n]/)[0]}`;
  return source.find(({ path }) => named.endsWith(`/${path}`));
}

/** The pieces of each line. The highlighter's markup is parsed apart from the page, and only its text
 * and its classes are taken. @param {string[]} lines @returns {Child[][]} */
function highlighted(lines) {
  const code = lines.join("\n");
  if (code.length > 200_000) return lines.map((line) => [line]);
  const parsed = new DOMParser().parseFromString(`<pre>\n${hljs.highlight("cpp", code, true).value}</pre>`, "text/html");
  const walker = parsed.createTreeWalker(parsed.body, NodeFilter.SHOW_TEXT);
  /** @type {Child[][]} */
  const pieces = [[]];
  while (walker.nextNode()) {
    const { textContent, parentElement } = walker.currentNode;
    (textContent ?? "").split("\n").forEach((text, i) => {
      if (i > 0) pieces.push([]);
      pieces.at(-1)?.push(el("span", parentElement?.className, text));
    });
  }
  return pieces;
}

/** @param {OpenStudent} student */
function commentOnLine(student) {
  askForComment(student, `${student.file}, line ${student.line}`, { file: student.file, line: student.line });
}

/** @param {OpenStudent} student @param {number} line */
function chooseLine(student, line) {
  const rows = document.querySelectorAll(".listing .code");
  student.line = Math.max(1, Math.min(line, rows.length));
  rows.forEach((row, i) => row.classList.toggle("chosen", i + 1 === student.line));
  rows[student.line - 1]?.scrollIntoView({ block: "nearest" });
}

/** @param {OpenStudent} student @param {string} path */
function chooseFile(student, path, line = 1) {
  Object.assign(student, { file: path, line });
  showSource(student);
  chooseLine(student, line);
}

/** @param {OpenStudent} student @param {SourceFile} file */
function listing(student, file) {
  const remarks = student.mark.standing.filter((entry) => entry.kind === "comment" && entry.file === file.path && !entry.stale);
  return el("div", "listing", highlighted(file.lines).flatMap((pieces, i) => {
    const line = i + 1;
    const edit = student.edits.find((one) => one.file === file.path && one.line === line);
    return [
      el("div", { className: `code ${line === student.line ? "chosen" : ""} ${edit ? "replaced" : ""}`, onclick: () => chooseLine(student, line) },
        el("i", "", String(line)), el("code", "", pieces)),
      edit && el("div", "edited", el("i", "", "+"), el("code", "", edit.after)),
      ...remarks.filter((entry) => entry.line === line).map((entry) => el("div", "remark comment", `${entry.marker}: ${entry.text}`))];
  }));
}

/** @param {OpenStudent} student */
function showSource(student) {
  const { source } = student.handIn;
  const pane = byId("pane-source");
  const file = source.find((one) => one.path === student.file);
  if (!file) return refill(pane, el("p", "faint", "There is no code."));
  const files = el("select", { ariaLabel: "File", onchange: () => chooseFile(student, files.value) }, source.map(({ path, untouched }) =>
    el("option", { value: path, selected: path === file.path }, path, untouched && " (as in the kit)")));
  refill(pane, el("div", "tools",
    el("div", "row", files, button(["Comment on the line… ", el("kbd", "", "c")], () => commentOnLine(student)),
      button(["Change it and run again… ", el("kbd", "", "e")], () => askForEdit(student)),
      el("span", "faint", "Click a line, or use ↑ and ↓.")),
    student.trial ? trialCard(student, student.trial) : student.mark.compileErrors.map((error) => el("pre", "source", error))),
  listing(student, file));
  pane.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20 }[event.key];
    if (!step || event.target === files) return;
    event.preventDefault();
    chooseLine(student, student.line + step);
  };
}
