// The keyboard.

/** @typedef {{ keys: string, does: string, run: (key: string) => unknown, opensForm?: boolean }} Shortcut */

/** @param {(student: OpenStudent, key: string) => unknown} action @returns {Shortcut["run"]} */
const onStudent = (action) => (key) => opened && action(opened, key);

/** @type {Shortcut[]} */
const shortcuts = [
  { keys: "n", does: "Go to the next student that is yours to mark", run: () => nextUnmarked(opened ? markedSection : desk.section) },
  { keys: "123456789", does: "Apply an item of the rubric, or take it off",
    run: onStudent((student, key) => toggleItem(student, markedSection, Number(key) - 1)) },
  { keys: "0", does: "Mark it with nothing to take off", run: onStudent((student) => toggleClean(student, markedSection)) },
  { keys: "a", does: "Add an item, and apply it", opensForm: true, run: onStudent((student) => askForItem(student, markedSection)) },
  { keys: "m", does: "Change between marking the report and the videos", run: () => chooseSection(markedSection === "report" ? "videos" : "report") },
  { keys: "rvsf", does: "Show the report, the videos, the source, or the checks and their findings",
    run: onStudent((_, key) => panes.forEach(([pane, , own]) => own === key && showPane(pane))) },
  { keys: "c", does: "Comment on the chosen line, on the video's moment, or on the whole", opensForm: true, run: onStudent(commentHere) },
  { keys: "p", does: "Write a private note", opensForm: true, run: onStudent(askForNote) },
  { keys: "e", does: "Change the chosen line, and run the checks again", opensForm: true, run: onStudent(askForEdit) },
  { keys: "jk", does: "Go to the following or the previous student",
    run: onStudent(({ handIn }, key) => visit(key === "j" ? handIn.following : handIn.previous)) },
  { keys: "u", does: "Undo your last decision", run: undoOwnLast },
  { keys: "q", does: "Go to the queue", run: () => (history.pushState(null, "", "#queue"), route()) },
  { keys: "?", does: "Show this list", opensForm: true, run: showKeys },
];

async function undoOwnLast() {
  const id = ownDecisions.pop();
  if (!id) throw new Error("This page has nothing more to undo. History has the earlier decisions.");
  await undo(id);
  ownDecisions.pop();
}

function showKeys() {
  ask("Keys", [table(["Key", "What it does"], shortcuts.map(({ keys, does }) =>
    [el("kbd", "", keys.length > 4 ? "1 to 9" : [...keys].join(" ")), does]))]);
}

/** What is typed for a form that has yet to open must not be taken for shortcuts. */
let formIsComing = false;

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.key.length !== 1) return;
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  const shortcut = shortcuts.find(({ keys }) => keys.includes(event.key));
  if (!shortcut || isTyping || document.querySelector("dialog[open]") || (formIsComing && turnsWaiting > 0)) return;
  event.preventDefault();
  formIsComing = shortcut.opensForm ?? false;
  inTurn(() => {
    if (shortcut.opensForm) formIsComing = false;
    return shortcut.run(event.key);
  });
}
