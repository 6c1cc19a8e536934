// Typesets the mathematics and lists the sections. Without this script the page still reads as text.
"use strict";

const main = document.querySelector("main");

for (const block of main.querySelectorAll("code.language-math")) {
  // Formulas that stand side by side are set one by one, so that a narrow screen can stack them.
  const text = block.textContent;
  const pieces = text.split(/(?:\\qquad\s*)+/);
  const count = (piece, pattern) => piece.split(pattern).length;
  const isWhole = (piece) => count(piece, /\{|\\begin|\\left\b/) === count(piece, /\}|\\end|\\right\b/);
  const row = Object.assign(document.createElement("div"), { className: "formulas" });
  for (const piece of pieces.every(isWhole) ? pieces : [text]) {
    katex.render(piece, row.appendChild(document.createElement("div")), { displayMode: true, throwOnError: false });
  }
  block.parentElement.replaceWith(row);
}
renderMathInElement(main, {
  delimiters: [{ left: "$", right: "$", display: false }],
  throwOnError: false,
});

const contents = document.createElement("details");
contents.append(Object.assign(document.createElement("summary"), { textContent: "Contents" }));
for (const heading of main.querySelectorAll("h2, h3")) {
  // The same anchors as a Markdown viewer makes, so that one link serves both forms.
  heading.id = heading.textContent.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
  const link = document.createElement("a");
  link.href = "#" + heading.id;
  link.className = heading.localName;
  link.textContent = heading.textContent.split(":")[0];
  contents.append(link);
}

// The list stands open beside the text where there is room, and is folded under the title elsewhere.
const nav = document.createElement("nav");
nav.setAttribute("aria-label", "Contents");
nav.append(contents);
if (contents.children.length > 1) main.firstElementChild.after(nav);
const wide = matchMedia("screen and (min-width: 70rem)");
wide.onchange = () => { contents.open = wide.matches; };
wide.onchange();
