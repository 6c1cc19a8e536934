// Typesets the mathematics and lists the sections. Without this script the page still reads as text.
"use strict";

const main = document.querySelector("main");

for (const block of main.querySelectorAll("code.language-math")) {
  const formula = document.createElement("div");
  katex.render(block.textContent, formula, { displayMode: true, throwOnError: false });
  block.parentElement.replaceWith(formula);
}
renderMathInElement(main, {
  delimiters: [{ left: "$", right: "$", display: false }],
  throwOnError: false,
});

for (const heading of main.querySelectorAll("h2, h3")) {
  // The same anchors as a Markdown viewer makes, so that one link serves both forms.
  heading.id = heading.textContent.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
  const link = document.createElement("a");
  link.href = "#" + heading.id;
  link.className = heading.localName;
  link.textContent = heading.textContent.split(":")[0];
  document.querySelector("nav").append(link);
}
