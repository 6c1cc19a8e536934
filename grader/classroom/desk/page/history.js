// Who decided what and when.

/** @param {Entry} entry */
const entryWords = (entry) => el(entry.undone ? "s" : "span", "", entry.words);

/** @param {Entry} entry */
const undoButton = (entry) => (entry.undone ? el("span", "faint", "undone") : button("Undo", () => undo(entry.id), "quiet"));

/** @param {string} before the number of the decision that this page ends before, if any */
async function historyScreen(before) {
  const { entries, older } = await fetchView("history", { before });
  return [el("h1", "", "History"), entries.length === 0 ? el("p", "faint", "Nothing has been decided yet.")
    : table(["When", "Marker", "Student", "Decision", ""], entries.map((entry) =>
      [localTime(entry.when), entry.marker, entry.student && studentLink(entry.student), entryWords(entry), undoButton(entry)])),
  older !== null && el("p", "", el("a", { href: `#history/${older}` }, "Older decisions"))];
}
