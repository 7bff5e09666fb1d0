"use strict";
// A table that is wider than the screen has each row folded, so that no figure is cut off.
function fitTables() {
  for (const box of document.querySelectorAll(".scroll")) {
    box.classList.remove("stacked");
    if (box.scrollWidth <= box.clientWidth) continue;
    const headings = [...box.querySelectorAll("thead th")].map((cell) => cell.textContent);
    for (const cell of box.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex];
    box.classList.add("stacked");
  }
}
addEventListener("resize", fitTables);
fitTables();
