// The list of plays. Pointing at one previews it, with its arithmetic.

import { explain } from "./arithmetic.js";
import { preview } from "./board.js";
import { $, fill, isSingle, make, onKeys } from "./dom.js";
import { game } from "./game.js";
import { Listbox } from "./listbox.js";
import { withBlanks } from "./tiles.js";
import { takeTurn } from "./turn.js";

const list = new Listbox($("plays"), choose);
let shown = { plays: [] };
let pointed = -1;
let waitingAt = null; // where the keyboard is, while it waits for a list to go to

let wantsBest = false;

/** What can be done with a listed play, if anything. */
function verb() {
  if (game.practice) return game.practice.isAsked && game.at === game.turns ? "Play" : "";
  return game.at < game.turns ? "Try" : "Play";
}

/** `more` asks for a longer list, if there is one. */
export function showPlays(answer, more = null) {
  const move = shown.plays[list.chosen]?.move;
  if ($("plays").matches(":focus-visible")) waitingAt = document.body; // in case the list is hidden
  shown = answer ?? { plays: [] };
  Object.assign($("more"), { hidden: !more, onclick: more || null });
  $("listing").hidden = !shown.plays.length;
  $("listing").classList.remove("stale");
  fill($("plays-head"), cells("Play", "Score", shown.columns ?? [], "Keeps", ""));
  list.fill(shown.plays.map(row));
  const underPointer = $("plays").matches(":hover") ? pointed : -1;
  point(-1);
  const index = wantsBest ? 0 : shown.plays.findIndex((play) => play.move === move);
  wantsBest &&= !shown.plays.length;
  if (shown.plays.length) {
    if (document.activeElement === waitingAt) $("plays").focus();
    waitingAt = null;
  }
  choose(index < 0 && document.activeElement === $("plays") ? 0 : index);
  if (underPointer < shown.plays.length) point(underPointer);
}

/** They stay in sight until the next come, so that typing does not make the list flicker. */
export function markStale() {
  $("listing").classList.add("stale");
  list.mark(-1);
  preview("chosen", null);
  point(-1);
}

const isFresh = () => !$("listing").hidden && !$("listing").classList.contains("stale");

/** Put the best play on the board, now or when it comes. */
export function chooseBest() {
  if (isFresh()) choose(0);
  else wantsBest = true;
}

export function focusPlays() {
  if (isFresh()) $("plays").focus();
  else waitingAt = document.activeElement;
}

function cells(name, score, values, leave, action) {
  return [
    make("span", { class: "move" }, name),
    ...[score, ...values].map((value) => make("span", { class: "number" }, String(value))),
    make("span", { class: "leave" }, leave),
    make("span", { class: "go" }, action),
  ];
}

function row(play) {
  const made = game.events.find((event) => event.isTurn && event.turn === game.at);
  const name = [
    withBlanks(play.name),
    made?.move === play.name && make("span", { class: "hint" }, " · played"),
    game.practice?.yours === play.move && make("span", { class: "hint" }, " · yours"),
  ];
  const values = play.values.map((value, n) => `${shown.columns[n]} ${value}`);
  const label = [
    play.name,
    `${play.score} points`,
    ...values,
    `keeps ${[...play.leave].join(" ") || "nothing"}`,
  ];
  return make(
    "div",
    { class: "play-row", "aria-label": label.join(", ") },
    cells(name, play.score, play.values, play.leave, verb()),
  );
}

function choose(index) {
  list.mark(index);
  preview("chosen", shown.plays[index] ? [shown.plays[index]] : null);
  explainChosen();
}

function point(index) {
  if (index === pointed) return;
  pointed = index;
  preview("pointed", shown.plays[index] ? [shown.plays[index]] : null);
  // On the way to a button the pointer would leave the row, so only a chosen play has any.
  if (index >= 0 && index !== list.chosen) explain(shown.plays[index]);
  else explainChosen();
}

function explainChosen() {
  explain(shown.plays[Math.max(0, list.chosen)], verb());
}

const makeChosen = () =>
  isFresh() && list.chosen >= 0 && verb() && takeTurn(shown.plays[list.chosen]);

$("plays").addEventListener(
  "pointermove",
  (event) => event.pointerType !== "touch" && point(list.indexAt(event)),
);
$("plays").addEventListener("pointerleave", () => point(-1));
$("plays").addEventListener("keydown", () => point(-1));
$("plays").addEventListener(
  "focus",
  () => list.chosen < 0 && $("plays").matches(":focus-visible") && choose(0),
);
$("plays").addEventListener(
  "click",
  (event) => event.target.matches(".go") && isSingle(event) && makeChosen(),
);
onKeys($("plays"), {
  Enter: makeChosen,
  Escape: () => (choose(-1), $(game.practice ? "keys" : "rack").focus()),
});
$("keys").addEventListener("focus", () => choose(-1));
$("rack").addEventListener("input", () => (waitingAt = null));
