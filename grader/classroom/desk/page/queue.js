// The queue of questions, and the buttons that settle each.

/** @param {Question} question @returns {Child[]} */
function answersTo(question) {
  const { kind, student } = question;
  const about = { student: student.handle, seen: question.seen };
  /** @param {string} label @param {Decision} decision */
  const does = (label, decision) => button(label, () => decide(decision, about));
  /** @param {string} label @param {Pane} pane */
  const shows = (label, pane) => button(label, () => visit(student.handle, pane));
  /** @param {string} reason */
  const penalty = (reason) => button("Take points off…", () => askForAdjustment(about, reason, kind));
  const score = button("Give a score…", () => askForScore(about, question.max));
  const days = [does("On time", { kind: "days_late", points: 0 }), button("Days late…", () => askForDaysLate(about))];
  const leave = does("Leave as it is", { kind: "settle", key: kind });
  switch (kind) {
    case "grader_fault": return [score, el("span", "faint", "or remove the cause, and run ", el("code", "", "tumble grade"), " again")];
    case "unreadable": return [score, el("span", "faint", "or ask for a new file")];
    case "not_uploaded": return [does("I will type it in myself", { kind: "settle", key: kind })];
    case "platform_grade": return [does("Keep the platform's grade", { kind: "settle", key: kind }),
      does("Replace it with this score", { kind: "settle", key: "replace_platform_grade" })];
    case "lateness_unknown": return days;
    case "late": return [...days, leave];
    case "stale_decision": return [does("Keep the decisions", { kind: "confirm" }), !opened && shows("Review them", "source")];
    case "report_unmarked": return [button("Mark the report", () => visit(student.handle, "report", "report"))];
    case "readings_differ": return [...(question.readings ?? []).map(({ number, points }) =>
      does(`Count reading ${number}: ${counted(points, "point")}`, { kind: "reading", points: number })), score];
    case "compile_error": return [shows("Mend the code", "source"), leave];
    case "blocked": return [shows("Mend the code", "source"), shows("Give points", "checks"), leave];
    case "draft": return [does("Count the draft", { kind: "settle", key: kind }), score];
    case "not_attempted": return [shows("See their files", "source"), leave];
    case "request": return [button("Answer…", () => askForAnswer(about, question.key ?? ""))];
    case "no_report": return desk.reportPoints === 0 ? [penalty("No PDF report"), leave] : [button("Give the report 0", async () => {
      await save({ kind: "item", key: kind, section: "report", text: "No PDF report", points: -desk.reportPoints });
      await decide({ kind: "apply", key: kind }, about);
    }), leave];
    case "no_video": return [penalty("No videos"), leave];
    case "videos_missing": return [penalty("Some videos are missing"), leave];
    default: return [leave];
  }
}

/** @param {About} about @param {string} key */
function askForAnswer(about, key, text = "") {
  askForText("Answer the request", "Your answer, for the student", { kind: "answer", key, text }, about);
}

/** @param {Question} question */
function questionCard(question, withName = true) {
  const tone = ["poor", "fair", "fair", "idle"][question.urgency];
  return el("section", `card edge question ${tone}`,
    el("div", "line", el("h3", "", withName && [studentLink(question.student), " · "], question.heading),
      question.stake > 0 && el("span", "points", `${counted(question.stake, "point")} at stake`)),
    el("p", "cause", question.cause), el("div", "row", answersTo(question)));
}

async function queueScreen() {
  const { questions } = await fetchView("queue");
  const headings = ["Marks that are missing", "Marks that are held back", "Flags that may move a mark",
    "Flags that need no answer"];
  const reports = questions.filter((question) => question.routine);
  const parts = headings.map((heading, urgency) => {
    const own = questions.filter((question) => question.urgency === urgency && !question.routine);
    const routine = urgency === 1 && reports.length > 0 && el("section", "card edge fair",
      el("div", "line", el("h3", "", `${counted(reports.length, "report")} to mark`),
        el("span", "points", `${counted(reports[0].stake, "point")} each`)),
      el("details", { id: "unmarked" }, el("summary", "", "Whose"), el("p", "names", reports.map((one) => studentLink(one.student)))),
      el("div", "row", button(["Mark the next ", desk.section === "report" && el("kbd", "", "n")], () => nextUnmarked("report"), "main")));
    return (own.length > 0 || routine) && el("div", "", el("h2", "", heading), own.map((one) => questionCard(one)), routine);
  });
  return [el("h1", "", "Queue"), ...desk.warnings.map((warning) => el("p", "card edge fair", warning)),
    questions.every((question) => question.urgency > 1) &&
      el("p", "card edge good", "No mark is missing or held back. ", el("a", { href: "#release" }, "Release"), " writes the uploads."),
    ...parts];
}
