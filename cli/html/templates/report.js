"use strict";
(() => {
  const tabs = [...document.querySelectorAll(".tabs button")];
  const players = [...document.querySelectorAll(".player")];

  function show(chosen) {
    tabs.forEach((tab, place) => tab.setAttribute("aria-pressed", place === chosen));
    players.forEach((player, place) => (player.hidden = place !== chosen));
    fitTables();
  }

  tabs.forEach((tab, place) => tab.addEventListener("click", () => show(place)));
  if (tabs.length > 1) {
    tabs[0].parentElement.hidden = false;
    show(0);
  }
})();
