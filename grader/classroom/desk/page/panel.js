// The right of a student's screen: the score, the rubric, and what has been said and decided.

/** @param {OpenStudent} student @param {Section} section @param {number} index */
async function toggleItem(student, section, index) {
  const item = student.mark.sections[section].items[index];
  if (!item) throw new Error(`There is no item ${index + 1}. Press a to add one.`);
  await decide({ kind: "apply", key: item.key, off: item.applied }, about(student));
  if (student.mark.sections[section].points === null) say("Saved. With no item it is unmarked: press 0 if there is nothing to take off.", "fair");
}

/** @param {OpenStudent} student @param {Section} section */
async function toggleClean(student, section) {
  const { clean, items } = student.mark.sections[section];
  if (items.some((item) => item.applied)) throw new Error("An item is applied. Press its number to take it off first.");
  await decide({ kind: "marked", key: section, off: clean }, about(student));
}

/** A new item goes to this student too. @param {OpenStudent} student @param {Section} section @param {Item} [item] */
function askForItem(student, section, item) {
  const text = textField(item?.text);
  const { fields, read } = signedFields(item?.points ?? null);
  const remove = el("input", { type: "checkbox" });
  ask(item ? "Change an item, for everyone who has it" : `A new item for the ${section}`,
    [labelled("What the student reads", text), fields, item && labelled("Remove it from the rubric", remove)],
    async () => {
      const { key } = await save({ kind: "item", key: item?.key, section, text: text.value, points: read(), off: remove.checked });
      if (!item) await save({ kind: "apply", key }, about(student));
    });
}

/** @param {OpenStudent} student @param {Section} section */
function sectionCard(student, section) {
  const view = student.mark.sections[section];
  const active = section === markedSection;
  /** @param {number} key @param {string} text @param {string} points @param {boolean} on @param {() => unknown} action */
  const row = (key, text, points, on, action) => Object.assign(
    button([el("kbd", active && key < 10 ? "" : "unused", String(key)), el("span", "", text), el("b", "", points)], action, "item"),
    { ariaPressed: String(on) });
  const outOf = section === "report" && desk.reportPoints > 0;
  const points = view.points === null ? "unmarked" : outOf ? `${shown(view.points)} / ${shown(desk.reportPoints)}` : signed(view.points);
  const other = [view.holder, view.owner].find((name) => name && name !== desk.marker);
  return el("section", { id: `section-${section}`, className: `card section ${active ? "active" : ""}` },
    el("div", "line", el("h2", "", section === "report" ? "Report" : "Videos", " ",
      !active && button(["Mark these ", el("kbd", "", "m")], () => chooseSection(section), "quiet")),
    el("span", "points", points, view.marker && el("span", "faint", ` by ${view.marker}`))),
    other && el("p", "warning", other === view.holder ? `${other} has this open.` : `This is in ${other}'s share.`),
    view.items.map((item, i) => el("div", "item-row",
      row(i + 1, item.text, signed(item.points), item.applied, () => toggleItem(student, section, i)),
      Object.assign(button("✎", () => askForItem(student, section, item), "quiet"), { ariaLabel: `Change: ${item.text}` }))),
    row(0, "Nothing to take off", "", view.clean && !view.items.some((item) => item.applied), () => toggleClean(student, section)),
    button(["Add an item… ", active && el("kbd", "", "a")], () => askForItem(student, section), "quiet"));
}

/** @param {OpenStudent} student @param {string} where @param {Partial<Decision>} [place] */
function askForComment(student, where, place = {}) {
  const text = textField();
  const keep = el("input", { type: "checkbox" });
  const phrases = student.mark.phrases;
  const reuse = el("select", { onchange: () => (text.value = reuse.value) }, el("option", { value: "" }, "Choose one"),
    phrases.map((phrase) => el("option", { value: phrase.text }, phrase.text)));
  ask(`Comment on ${where}`, [labelled("What the student reads", text), phrases.length > 0 && labelled("Or a comment that was kept", reuse),
    labelled("Keep it, to use again", keep)], async () => {
    if (keep.checked && !phrases.some((phrase) => phrase.text === text.value.trim())) await save({ kind: "phrase", text: text.value });
    await save({ kind: "comment", text: text.value, ...place }, about(student));
  });
}

/** On the chosen line, the video's moment, or the whole. @param {OpenStudent} student */
function commentHere(student) {
  if (shownPane === "source" && student.file) return commentOnLine(student);
  if (shownPane === "videos" && student.video) return commentOnMoment(student, student.video);
  askForComment(student, "the whole hand-in");
}

/** @param {OpenStudent} student */
function askForNote(student) {
  askForText("A private note", "Only markers see it", { kind: "note" }, about(student));
}

/** @param {OpenStudent} student @param {Standing} entry */
function standingRow(student, entry) {
  const isText = ["comment", "note", "request", "answer"].includes(entry.kind);
  const label = { comment: entry.place || "Comment", note: "Private note", request: "Request", answer: "Answer" }[entry.kind];
  const off = { kind: entry.kind, key: entry.key, off: true };
  return el("div", `standing ${entry.kind}`,
    el("div", "line", el("span", "label", [label, entry.marker].filter(Boolean).join(" · "), entry.stale && el("span", "tag fair", "before the change")),
      button(entry.kind === "group" ? "Take out" : "Remove", () => decide(off, about(student)), "quiet")),
    el("div", "comment", isText ? entry.text : entry.words), !isText && entry.kind !== "adjust" && el("div", "comment faint", entry.text));
}

/** @param {OpenStudent} student @returns {Child[]} */
function markPanel(student) {
  const { mark, handIn } = student;
  const who = about(student);
  return [
    el("div", "line", el("div", { id: "score", className: "total" }, mark.score === null ? "–" : shown(mark.score), el("small", "", ` / ${shown(mark.max)}`)),
      (mark.score === null || mark.provisional) && el("span", "tag fair", mark.score === null ? "no score" : "held back")),
    el("div", "row", button(["Next unmarked ", el("kbd", "", "n")], () => nextUnmarked(), "main"),
      Object.assign(button(["‹ ", el("kbd", "", "k")], () => visit(handIn.previous)), { ariaLabel: "The previous student" }),
      Object.assign(button([el("kbd", "", "j"), " ›"], () => visit(handIn.following)), { ariaLabel: "The following student" })),
    mark.adjustments.some(({ reason }) => reason.startsWith("Marked by reading")) && el("p", "warning", "The source and the checks here are of reading 1."),
    mark.written.length > 0 && el("p", "warning", `overrides.toml sets ${mark.written.join(", ")}, and wins over the desk.`),
    ...mark.questions.filter((question) => !question.routine && question.urgency < 2).map((question) => questionCard(question, false)),
    sectionCard(student, "report"), sectionCard(student, "videos"),
    el("section", "card", el("h2", "", "Comments and decisions"),
      mark.standing.map((entry) => standingRow(student, entry)),
      el("div", "row", button("Comment…", () => askForComment(student, "the whole hand-in")),
        button(["Private note… ", el("kbd", "", "p")], () => askForNote(student)),
        button("Adjust…", () => askForAdjustment(who)), button("Days late…", () => askForDaysLate(who)),
        button("Final score…", () => askForScore(who, mark.max)),
        button("Log a regrade request…", () => askForText("A request for a regrade", "What the student asks", { kind: "request" }, who)))),
    ...mark.questions.filter((question) => question.urgency >= 2).map((question) => questionCard(question, false)),
    mark.adjustments.length > 0 && el("section", "card", el("h2", "", "After the checks"),
      mark.adjustments.map(({ reason, points }) => el("div", "line", el("span", "", reason), el("b", "points", signed(points))))),
    mark.history.length > 0 && el("details", { id: "own-history", className: "card" }, el("summary", "", "History"),
      [...mark.history].reverse().map((entry) => el("div", "standing",
        el("div", "line", el("span", "label", `${entry.marker} · ${localTime(entry.when)}`), undoButton(entry)), entryWords(entry)))),
  ];
}
