"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const all = (selector) => [...document.querySelectorAll(selector)];
  if (!byId("stage")) return;
  const frames = JSON.parse(byId("stage").dataset.frames);
  const [seats, bets, rows] = [all(".seat"), all(".bet"), all(".step")];
  const suits = { c: "♣", d: "♦", h: "♥", s: "♠" };
  let at = 0;

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  function card(name) {
    if (name === "??") return element("span", "card back");
    const rank = name[0] === "T" ? "10" : name[0];
    return element("span", `card ${name[1]}`, rank, element("i", "", suits[name[1]] ?? "?"));
  }

  // Seats go clockwise from the bottom, round a curve between an ellipse and a rectangle.
  seats.forEach((seat, place) => {
    const angle = (2 * Math.PI * place) / seats.length;
    const squared = (value) => Math.sign(value) * Math.abs(value) ** 0.8;
    for (const part of [seat, bets[place]]) {
      part.style.setProperty("--x", squared(-Math.sin(angle)).toFixed(3));
      part.style.setProperty("--y", squared(Math.cos(angle)).toFixed(3));
    }
  });

  function show(step) {
    at = Math.max(0, Math.min(frames.length - 1, step));
    const [frame, row, play] = [frames[at], rows[at], byId("play")];
    frame.seats.forEach((state, place) => {
      seats[place].classList.toggle("out", state.out);
      seats[place].classList.toggle("acting", state.acting);
      seats[place].querySelector(".stack").textContent = state.stack;
      bets[place].textContent = state.bet;
      seats[place].querySelector(".cards").replaceChildren(...state.cards.map(card));
    });
    const boards = frame.boards.map((board) => element("span", "cards", ...board.map(card)));
    byId("boards").replaceChildren(...boards);
    byId("pots").replaceChildren(...frame.pots.map((pot) => element("span", "", pot)));
    byId("room").classList.toggle("faulty", row.classList.contains("error"));
    byId("caption").textContent = frame.text;
    byId("place").textContent = `Step ${at + 1} of ${frames.length}`;
    const below = row.nextElementSibling;
    const remarks = below?.matches(".remarks") ? [...below.querySelectorAll(".finding")] : [];
    byId("remarks").replaceChildren(...remarks.map((remark) => remark.cloneNode(true)));
    byId("first").disabled = byId("back").disabled = at === 0;
    byId("last").disabled = byId("next").disabled = at === frames.length - 1;
    rows.forEach((other) => other.removeAttribute("aria-current"));
    row.setAttribute("aria-current", "step");
    play.scrollTop = row.offsetTop - play.clientHeight / 2;
  }

  const moves = {
    first: () => show(0),
    back: () => show(at - 1),
    next: () => show(at + 1),
    last: () => show(frames.length - 1),
  };
  const keys = { Home: moves.first, ArrowLeft: moves.back, ArrowRight: moves.next, End: moves.last };
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
  rows.forEach((row, step) => row.addEventListener("click", () => show(step)));
  for (const jump of all(".jump")) jump.addEventListener("click", () => show(+jump.dataset.step));
  document.addEventListener("keydown", (event) => {
    if (event.key in keys && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      keys[event.key]();
    }
  });
  byId("player").hidden = false;
  show(+byId("stage").dataset.start);
})();
