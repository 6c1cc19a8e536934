// A student's checks, with what was found about each failure.

/** @param {Check} check @param {Child[]} [actions] */
function checkCard(check, actions = []) {
  const { evidence } = check;
  const tone = check.status === "passed" ? "good" : check.status === "blocked" ? "fair" : evidence ? "poor" : "idle";
  return el("section", `check ${tone} ${evidence ? "card edge" : ""}`,
    el("div", "line", el("span", "", el("code", "", check.id), " ", el("span", "tag", check.status)),
      el("span", "row", actions, el("span", "points", `${shown(check.score)} / ${shown(check.max)}`))),
    evidence && [el("span", "label", evidence.place), el("pre", "", evidence.message.trim()),
      ...evidence.findings.map((finding) => el("p", "finding", sentence(finding))),
      evidence.hint && el("p", "hint", `Hint: ${evidence.hint}`),
      evidence.output && el("details", "", el("summary", "", "What the code printed"), el("pre", "", evidence.output))]);
}

/** @param {OpenStudent} student @returns {Child[]} */
function checksPane(student) {
  const { checks, compileErrors } = student.mark;
  /** @param {Check} check */
  const card = (check) => {
    const file = fileNamedIn(student.handIn.source, check.evidence?.place ?? "");
    const read = () => {
      chooseFile(student, file?.path ?? "");
      showPane("source");
    };
    const give = () => askForPoints(`Points for ${check.id}`, `Points, out of ${shown(check.max)}`, { kind: "check", key: check.id }, about(student));
    return checkCard(check, [file && button("Read the code", read, "quiet"), button("Give points…", give, "quiet")]);
  };
  const others = checks.filter((check) => !check.evidence);
  const passed = others.filter((check) => check.status === "passed").length;
  return [...compileErrors.map((error) => el("pre", "source card edge poor", error)),
    ...checks.filter((check) => check.evidence).map(card),
    checks.length === 0 ? el("p", "faint", "No check could be run.")
      : el("details", { id: "other-checks", className: "card", open: others.length === checks.length },
        el("summary", "", `${passed} passed, and ${others.length - passed} did not run`), others.map(card))];
}
