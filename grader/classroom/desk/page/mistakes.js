// Students whose code fails in the same way, marked together.

/** @param {Group} group @param {Member} member */
function memberRow(group, member) {
  const takeOut = () => decide({ kind: "group", key: group.key, off: true }, { student: member.student.handle });
  return [studentLink(member.student), shown(member.lost),
    member.takenOutBy ? "taken out" : member.percent === null ? "nothing yet" : `${shown(member.percent)}%`,
    member.takenOutBy ? button("Put back", () => undo(member.takenOutBy), "quiet") : button("Take out", takeOut, "quiet")];
}

/** @param {Group} group */
function groupCard(group) {
  const members = group.members.filter((member) => !member.takenOutBy);
  const given = members.filter((member) => member.percent !== null);
  const percent = given[0]?.percent ?? undefined;
  const give = () => askForPoints(`Partial credit for ${counted(members.length, "student")}`, "Percent of the lost points to give back",
    { kind: "group", key: group.key, points: percent, text: given[0]?.comment });
  return el("section", `card edge group ${given.length === members.length ? "good" : "poor"}`,
    el("div", "line", el("h3", "", group.title, " ", el("code", "faint", group.task)), el("span", "points", counted(group.members.length, "student"))),
    group.text && el("p", "finding comment", sentence(group.text)), group.hint && el("p", "hint", `Hint: ${group.hint}`),
    percent !== undefined && el("p", "", el("b", "", `${shown(percent)}% given back to ${given.length} of ${group.members.length}. `), given[0].comment),
    el("details", { id: `group-${group.key}` }, el("summary", "", "Who is in it"),
      table(["Student", "Points lost", "Given back", ""], group.members.map((member) => memberRow(group, member)))),
    el("div", "row", members.length > 0 && button(percent === undefined ? "Give partial credit…" : "Change the credit…", give)));
}

async function mistakesScreen() {
  const { groups } = await fetchView("mistakes");
  return [el("h1", "", "Mistakes"),
    el("p", "faint", groups.length > 0 ? "One decision gives everyone in a group the same share of what the mistake cost them, and a comment." : "No check failed."),
    ...groups.map(groupCard)];
}
