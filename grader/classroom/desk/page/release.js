// Regrades, the scores that have moved, and the button that writes the uploads.

/** @type {Actions["release"] | undefined} */
let lastRelease;

async function releaseMarks() {
  say("Writing the reports and the uploads…");
  lastRelease = await act("release");
  say("The reports and the uploads are written.", "good");
  await refresh();
}

/** @param {Views["release"]} view */
function releaseCard({ students, held, unmarkedVideos, isCurrent }) {
  const files = isCurrent ? lastRelease?.files.filter((name) => name !== "index.html") : undefined;
  return el("section", `card edge ${held > 0 ? "fair" : "good"}`,
    el("h3", "", `${students - held} of ${counted(students, "mark")} are final`),
    held > 0 && el("p", "", "The others stay out of the uploads. The ", el("a", { href: "#queue" }, "queue"), " says what they wait for."),
    unmarkedVideos > 0 && el("p", "", `Nobody has marked the videos of ${counted(unmarkedVideos, "student")}. That holds no mark back.`),
    el("p", "", isCurrent ? "The files hold every decision so far." : "There are decisions that the files do not hold yet."),
    el("div", "row", desk.isInstructor ? button("Write the reports and the uploads", releaseMarks, "main") : "The instructor writes the uploads."),
    files && el("p", "names", `In ${lastRelease?.folder}: `, files.map((name) => el("a", { href: addressOf("file", { name }), download: name }, name))));
}

async function releaseScreen() {
  const view = await fetchView("release");
  const { requests, changes } = view;
  return [el("h1", "", "Release"), releaseCard(view), el("h2", "", "Requests for a regrade"),
    requests.length === 0 ? el("p", "faint", "None. You can log one on a student's screen.")
      : table(["When", "Student", "Request", "Answer", ""], requests.map((one) => [localTime(one.when), studentLink(one.student), one.text,
        one.answer && `${one.answer} (${one.answeredBy})`,
        button(one.answer ? "Change…" : "Answer…", () => askForAnswer({ student: one.student.handle }, one.key, one.answer), "quiet")])),
    el("h2", "", "Scores that have moved"),
    changes.length === 0 ? el("p", "faint", "None since the class was first graded.")
      : table(["When", "Student", "Before", "After", "Why"], changes.map((one) =>
        [localTime(one.when), studentLink(one.student), one.before || "–", one.after || "–", one.reason]))];
}
