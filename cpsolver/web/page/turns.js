// The turns so far: stepping through them, undoing them, and leaving a variation.

import { preview } from "./board.js";
import { $, enable, make, onKeys, onPress, signed } from "./dom.js";
import { act, canRedo, canUndo, game, goTo, load, onChange, redo, undo } from "./game.js";
import { Listbox } from "./listbox.js";
import { say } from "./notices.js";
import { onReview, reviewOf } from "./review.js";
import { showRecorded } from "./status.js";

const list = new Listbox($("turns"), (index) => {
  list.mark(index);
  goTo(() => index);
});
const previous = () => goTo((at) => at - 1);
const next = () => goTo((at) => at + 1);

/** A turn's row also has what followed it: a challenge, or the ending. */
function row(event) {
  const after = game.events.filter((each) => !each.isTurn && each.turn === event.turn + 1);
  const review = reviewOf(event.turn);
  const label = (each) =>
    `${each.player}, ${each.move}, ${signed(each.points)}, total ${each.total}`;
  const cells = (each, number, mark) => [
    make("span", { class: "hint number" }, number),
    make("span", { class: "hint", title: each.player }, each.player),
    make("span", { title: each.move }, each.move),
    make("span", { class: "number" }, signed(each.points)),
    make("b", { class: "number" }, String(each.total)),
    mark ?? make("span"),
  ];
  const lost = review?.lost ? `${review.isCostly ? "✕ " : "−"}${review.lost}` : "✓";
  const mark = review?.isJudged
    ? make(
        "span",
        { class: `lost number${review.isCostly ? " costly" : ""}`, title: review.verdict },
        lost,
      )
    : null;
  const spoken = [
    `Turn ${event.turn + 1}`,
    label(event),
    review?.verdict,
    ...after.map(label),
  ].filter(Boolean);
  return make(
    "div",
    { class: "turn-row", "aria-label": spoken.join(". ") },
    cells(event, String(event.turn + 1), mark),
    after.flatMap((each) => cells(each, "")),
  );
}

function draw() {
  const turns = game.events.filter((event) => event.isTurn);
  const latest = make(
    "div",
    { class: "turn-row" },
    make("span"),
    make("span", { class: "now" }, "The latest position"),
  );
  $("turns-card").hidden = !turns.length;
  $("turns").classList.toggle("reviewed", Boolean(reviewOf(0)));
  list.fill([...turns.map(row), latest]);
  list.mark(game.at);
  const shown = turns[game.at];
  preview("recorded", shown?.play ? [shown.play] : null);
  showRecorded(shown && { ...shown, review: reviewOf(game.at) });
}

async function comeBack() {
  const { branch } = game;
  if (await act("come_back")) await goTo(() => branch);
  $(game.turns ? "to-next" : "undo").focus({ preventScroll: true });
}

onPress($("to-start"), () => goTo(() => 0));
onPress($("to-previous"), previous);
onPress($("to-next"), next);
onPress($("to-end"), () => goTo(() => Infinity));
onKeys($("steps"), { ArrowLeft: previous, ArrowRight: next });
onKeys($("board-column"), { PageUp: previous, PageDown: next });
for (const id of ["plays", "turns"]) onKeys($(id), { PageUp: previous, PageDown: next });
onPress($("undo"), undo);
onPress($("redo"), redo);
$("come-back").addEventListener("click", comeBack);
$("keep-variation").addEventListener("click", () => load(`games/${game.key}/copy`));

// A field with text in it has an undo of its own.
document.addEventListener("keydown", (event) => {
  const isOurs = !event.target.closest("dialog, #question-card, #word, #move");
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || !isOurs) return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
});

onReview(draw);
onChange((_, { before }) => {
  for (const id of ["to-start", "to-previous"]) enable($(id), game.at > 0);
  for (const id of ["to-next", "to-end"]) enable($(id), game.at < game.turns);
  enable($("undo"), canUndo());
  enable($("redo"), canRedo());
  $("variation").hidden = game.branch === null;
  $("variation-text").textContent =
    `A variation from turn ${game.branch + 1}. The game is as it was.`;
  draw();
  if (game.revision === before?.revision) say($("status").textContent);
});
