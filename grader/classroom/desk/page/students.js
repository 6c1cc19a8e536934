// The list of the class.

let studentSearch = "";

async function studentsScreen() {
  const { rows } = await fetchView("students");
  const list = table(["Student", "Score", "Report", "Videos"], rows.map((row) => [studentLink(row.student),
    el("span", "", row.score !== null && shown(row.score), " ",
      (row.score === null || row.provisional) && el("span", "tag fair", row.score === null ? "no score" : "held back")),
    row.report, row.videos]));
  const filter = () => {
    for (const row of list.tBodies[0].rows) row.hidden = !plainLetters(row.textContent ?? "").includes(plainLetters(studentSearch).trim());
  };
  const search = el("input", { type: "search", ariaLabel: "Search", placeholder: "Search", value: studentSearch,
    oninput: () => ((studentSearch = search.value), filter()) });
  filter();
  return [el("h1", "", "Students"), el("div", "row", search, button("Next unmarked report", () => nextUnmarked("report")),
    button("Next unmarked videos", () => nextUnmarked("videos"))), list];
}
