// One student's screen: what they handed in on the left, and their mark on the right.

/** @typedef {"report" | "videos" | "source" | "checks"} Pane */

/** @type {OpenStudent | null} */
let opened = null;
/** @type {Pane} */
let shownPane = "report";
/** What the number keys and "next" are about. @type {Section} */
let markedSection = "report";

/** @type {[Pane, string, string][]} */
const panes = [["report", "Report", "r"], ["videos", "Videos", "v"], ["source", "Source", "s"], ["checks", "Checks", "f"]];

/** @param {OpenStudent} student @returns {About} */
const about = (student) => ({ student: student.handIn.student.handle, seen: student.mark.seen });

/** @param {string} handle @param {Pane} [pane] @param {Section} [section] */
async function visit(handle, pane = shownPane, section = markedSection) {
  if (opened?.handIn.student.handle === handle && section === markedSection) return showPane(pane);
  const { handIn, mark } = await act("open", { student: handle, section });
  markedSection = section;
  shownPane = pane;
  showStudent(handIn, mark);
}

/** @param {Section} [section] */
async function nextUnmarked(section = markedSection) {
  const { handIn, mark } = await act("next", { student: opened?.handIn.student.handle ?? "", section });
  // As an error, so that keys that were meant for the next student do not go to this one.
  if (!handIn || !mark) throw new Error("Nothing here is left for you to mark. Team shows who has the rest.");
  if (handIn.student.handle === opened?.handIn.student.handle) throw new Error("This is the last one for you to mark.");
  shownPane = markedSection = section;
  showStudent(handIn, mark);
}

/** @param {Section} section */
async function chooseSection(section) {
  if (!opened) return;
  opened.mark = (await act("open", { student: opened.handIn.student.handle, section })).mark;
  markedSection = section;
  showPane(section);
  showMark(opened);
}

/** @param {HandIn} handIn @param {Mark} mark */
function showStudent(handIn, mark) {
  const unaccepted = lastMended?.trial && lastMended.handIn.student.handle === handIn.student.handle && lastMended.mark.seen === mark.seen;
  const { file, line, edits, trial } = unaccepted && lastMended ? lastMended : { ...firstPlaceToRead(handIn, mark), edits: mark.edits, trial: null };
  const student = opened = { handIn, mark, file, line, edits, trial, video: null };
  if (unaccepted) lastMended = student;
  say("");
  const route = `#student/${handIn.student.handle}`;
  if (location.hash !== route) history.pushState(null, "", route);
  const tabs = panes.map(([pane, label, key]) =>
    Object.assign(button([label, " ", el("kbd", "", key)], () => showPane(pane)), { id: `tab-${pane}` }));
  showScreen("student", [
    el("div", "work",
      el("div", "line heading", el("h1", "", handIn.student.name,
        !handIn.student.name.endsWith(handIn.student.id) && el("small", "faint", ` ${handIn.student.id}`)),
      el("div", "row tabs", tabs)),
      panes.map(([pane, label]) => el("div", { id: `pane-${pane}`, className: "pane", tabIndex: 0, role: "region", ariaLabel: label }))),
    el("aside", { id: "panel", ariaLabel: "The mark" })]);
  showReports(student);
  refill(byId("pane-videos"), videosPane(student));
  showMark(student);
  showPane(shownPane);
}

/** All that a decision can change. The PDF and the videos stay as they are. @param {OpenStudent} student */
function showMark(student) {
  refill(byId("panel"), markPanel(student));
  refill(byId("pane-checks"), checksPane(student));
  showSource(student);
}

/** @param {Pane} chosen */
function showPane(chosen) {
  shownPane = chosen;
  for (const [pane] of panes) {
    byId(`pane-${pane}`).hidden = pane !== chosen;
    byId(`tab-${pane}`).ariaPressed = String(pane === chosen);
  }
  byId(`pane-${chosen}`).focus();
  if (chosen === "source") document.querySelector(".listing .chosen")?.scrollIntoView({ block: "center" });
}

/** @param {OpenStudent} student */
async function refreshStudent(student) {
  const mark = await fetchView("mark", about(student));
  if (mark.seen !== student.mark.seen) {
    opened = null;
    return visit(student.handIn.student.handle);
  }
  if (!student.trial) student.edits = mark.edits;
  student.mark = mark;
  showMark(student);
}
