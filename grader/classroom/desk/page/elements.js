// Builds the page. Text only ever goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} traits its class, or any of its properties
 * @param {(Child | Child[])[]} children
 */
function el(tag, traits = "", ...children) {
  const element = document.createElement(tag);
  if (traits) Object.assign(element, typeof traits === "string" ? { className: traits } : traits);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Child | Child[]} label @param {() => unknown} action @param {string} [className] */
function button(label, action, className = "") {
  return el("button", { type: "button", className, onclick: () => inTurn(action) }, label);
}

/** Replaces what is in a part of the page, and keeps the keyboard's place in it.
 * @param {HTMLElement} part @param {(Child | Child[])[]} children */
function refill(part, ...children) {
  const stops = () => /** @type {HTMLElement[]} */ ([...part.querySelectorAll("a, button, input, select, summary, [tabindex]")]);
  const place = stops().findIndex((stop) => stop === document.activeElement);
  const folds = () => [...part.querySelectorAll("details")].filter((fold) => fold.id);
  const wasOpen = new Map(folds().map((fold) => [fold.id, fold.open]));
  part.replaceChildren(...el("div", "", ...children).childNodes);
  for (const fold of folds()) fold.open = wasOpen.get(fold.id) ?? fold.open;
  if (place >= 0) (stops()[place] ?? stops().at(-1))?.focus({ preventScroll: true });
}

/** @param {string[]} headings @param {Child[][]} rows */
function table(headings, rows) {
  return el("table", "",
    el("thead", "", el("tr", "", headings.map((heading) => el("th", "", heading)))),
    el("tbody", "", rows.map((row) => el("tr", "", row.map((cell) => el("td", "", cell))))));
}

/** @param {Who} student */
function studentLink(student) {
  return el("a", { href: `#student/${student.handle}` }, student.name,
    !student.name.endsWith(student.id) && el("span", "faint", ` ${student.id}`));
}

/** What stands in backticks is code. @param {string} text */
function sentence(text) {
  return text.split("`").map((piece, i) => (i % 2 ? el("code", "", piece) : piece));
}

/** @param {number} number */
const shown = (number) => String(Math.round(number * 100) / 100);
/** @param {number} number */
const signed = (number) => (number < 0 ? "−" : number > 0 ? "+" : "") + shown(Math.abs(number));
/** @param {number} number @param {string} noun */
const counted = (number, noun) => `${shown(number)} ${noun}${number === 1 ? "" : "s"}`;
/** @param {string} when */
const localTime = (when) => new Date(when).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
