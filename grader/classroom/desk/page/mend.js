// Changes a line of a student's code, runs the checks again, and offers that score.

/** The server keeps a marker's last run, so the page does too. @type {OpenStudent | undefined} */
let lastMended;

/** @param {OpenStudent} student */
function askForEdit(student) {
  const { file, line } = student;
  const original = student.handIn.source.find((one) => one.path === file)?.lines[line - 1];
  if (original === undefined) throw new Error("There is no line to change.");
  showPane("source");
  const others = student.edits.filter((edit) => edit.file !== file || edit.line !== line);
  const text = textField(student.edits.find((edit) => !others.includes(edit))?.after ?? original, false);
  Object.assign(text, { className: "typed", spellcheck: false });
  ask(`Change ${file}, line ${line}`, [labelled("The student's own code is kept", text)], async () => {
    const edits = text.value === original ? others : [...others, { file, line, after: text.value }];
    say("Running the checks…");
    student.trial = edits.length > 0 ? await act("mend", about(student), { edits }) : null;
    student.edits = edits;
    lastMended = student;
    say("");
  }, "Run the checks");
}

/** @param {OpenStudent} student @param {Trial} trial */
function askToAccept(student, trial) {
  const penalty = numberField();
  const text = textField("", false);
  const gain = trial.after - trial.before;
  ask(`Accept ${counted(trial.after, "point")}, less a penalty`,
    [labelled(`Penalty, up to ${shown(gain)}`, penalty), labelled("Comment for the student", text)], async () => {
      if (numberIn(penalty) > gain) throw new Error("With that penalty the student would be worse off than before.");
      await save({ kind: "mend", key: trial.key, points: numberIn(penalty), text: text.value }, about(student));
      student.trial = null;
    });
}

/** @param {OpenStudent} student @param {Trial} trial */
function trialCard(student, trial) {
  const failing = trial.checks.filter((check) => check.evidence);
  const discard = () => {
    Object.assign(student, { trial: null, edits: student.mark.edits });
    showSource(student);
  };
  return el("section", { id: "trial", className: `card edge ${trial.after > trial.before ? "good" : "idle"}` },
    el("h3", "", `With your change the checks give ${shown(trial.after)}, and without it ${shown(trial.before)}`),
    trial.compileErrors.map((error) => el("pre", "source", error)),
    trial.gained.length > 0 && el("p", "", "Now passing: ", el("code", "", trial.gained.join(", "))),
    trial.lost.length > 0 && el("p", "broke", "No longer passing: ", el("code", "", trial.lost.join(", "))),
    failing.length > 0 && el("details", "", el("summary", "", `${counted(failing.length, "check")} still short`), failing.map((check) => checkCard(check))),
    el("div", "row", trial.after > trial.before && button("Accept this score…", () => askToAccept(student, trial), "main"),
      button("Discard the change", discard)));
}
