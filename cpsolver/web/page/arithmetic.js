// How one play's score adds up.

import { $, fill, isSingle, make } from "./dom.js";
import { act } from "./game.js";
import { withBlanks } from "./tiles.js";
import { takeTurn } from "./turn.js";

const notes = make("div");
let drawn = "";

/** With a `verb`, there are buttons to make the play and to ban its words. */
export function explain(play, verb) {
  const wanted = JSON.stringify(play ? [play.move, play.words, verb] : null);
  fill(
    notes,
    play?.notes.map((note) => make("p", { class: "hint" }, withBlanks(note))),
  );
  if (wanted === drawn) return null; // a search only changes the notes, so a button keeps the focus
  drawn = wanted;
  if (!play) return fill($("detail"));
  const onclick = (event) => isSingle(event) && takeTurn(play);
  const button = verb && make("button", { class: "chip primary", onclick }, `${verb} this`);
  const heading = make("h3", { class: "gap" }, withBlanks(play.name), ` for ${play.score}`);
  const words = play.words.map(([word, sum, score]) => row(word, sum, score, verb && ban(word)));
  const bonus = play.bonus > 0 && row("Bonus", `for ${play.tiles.length} tiles`, play.bonus);
  return fill(
    $("detail"),
    make("div", { class: "row" }, heading, button),
    make("table", {}, words, bonus),
    notes,
  );
}

function row(name, sum, score, button) {
  return make(
    "tr",
    {},
    make("th", { scope: "row" }, name),
    make("td", { class: "sum" }, sum.replaceAll("x", "×")),
    make("td", { class: "number" }, String(score)),
    make("td", {}, button),
  );
}

function ban(word) {
  const onclick = (event) => isSingle(event) && act("rule_on", { word, is_allowed: false });
  return make("button", { class: "quiet", "aria-label": `Ban ${word}`, onclick }, "Ban");
}
