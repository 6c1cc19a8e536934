// Asks the marker for something. The form stays, with all that was typed, until that is saved.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** @param {string} label @param {Field} field */
function labelled(label, field) {
  return el("label", field.type === "checkbox" ? "tick" : "", el("span", "", label), field);
}

/** @param {string} [value] */
function textField(value = "", required = true) {
  return el("textarea", { value, required, rows: 3 });
}

/** @param {number | null} [value] */
function numberField(value = null) {
  return el("input", { value: value === null ? "" : String(value), required: true, inputMode: "decimal" });
}

/** A decimal comma will do. @param {HTMLInputElement} field */
function numberIn(field) {
  const text = field.value.trim().replace(",", ".").replace("−", "-");
  if (!/^[-+]?(\d+\.?\d*|\.\d+)$/.test(text)) throw new Error(`“${field.value}” is not a number.`);
  return Number(text);
}

/** Points to take off or to add, so that nobody has to think of a sign. @param {number | null} points */
function signedFields(points) {
  const size = numberField(points === null ? null : Math.abs(points));
  const way = el("select", "", el("option", { value: "-1" }, "taken off"),
    el("option", { value: "1", selected: points !== null && points > 0 }, "added"));
  return {
    fields: el("div", "row", labelled("Points", size), labelled("are", way)),
    read: () => (numberIn(size) < 0 ? numberIn(size) : numberIn(size) * Number(way.value)),
  };
}

/** @param {string} title @param {Child[]} fields @param {() => Promise<unknown>} [submit] */
function ask(title, fields, submit, verb = "Save") {
  const problem = el("p", { className: "poor problem", role: "alert" });
  const go = el("button", { className: "main" }, verb);
  const form = el("form", "", el("h2", "", title), fields, problem,
    el("div", "row", submit && go, el("button", { type: "button", onclick: () => dialog.close() }, submit ? "Cancel" : "Close"),
      submit && el("span", "faint", "Enter saves, and Shift+Enter starts a new line.")));
  const dialog = el("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, form);
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    if (event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (go.disabled) return;
    go.disabled = true;
    inTurn(async () => {
      try {
        await submit?.();
      } catch (error) {
        go.disabled = false;
        problem.textContent = messageOf(error);
        return say("");
      }
      dialog.close();
      await refresh();
    });
  };
  document.body.append(dialog);
  dialog.showModal();
  const first = form.querySelector("input, textarea");
  if (first instanceof HTMLInputElement) first.select();
}

/** @param {string} title @param {string} label @param {Decision} decision @param {About} about */
function askForText(title, label, decision, about) {
  const text = textField(decision.text);
  ask(title, [labelled(label, text)], () => save({ ...decision, text: text.value }, about));
}

/** With a reason for the student, which may be left out.
 * @param {string} title @param {string} label @param {Decision} decision @param {About} [about] */
function askForPoints(title, label, decision, about) {
  const points = numberField(decision.points);
  const text = textField(decision.text, false);
  ask(title, [labelled(label, points), decision.kind !== "days_late" && labelled("Comment for the student", text)],
    () => save({ ...decision, points: numberIn(points), text: text.value }, about));
}

/** @param {About} about @param {string} [reason] @param {string} [key] */
function askForAdjustment(about, reason = "", key = "") {
  const { fields, read } = signedFields(null);
  const text = textField(reason);
  ask("Adjust the score", [fields, labelled("Reason, for the student", text)],
    () => save({ kind: "adjust", key, points: read(), text: text.value }, about));
}

/** @param {About} about @param {number} max */
function askForScore(about, max) {
  askForPoints("Give the final score", `Score, out of ${shown(max)}`, { kind: "score" }, about);
}

/** @param {About} about */
function askForDaysLate(about) {
  askForPoints("How late was it?", "Days late", { kind: "days_late" }, about);
}
