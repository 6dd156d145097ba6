// The turns so far, and stepping through them.

import { preview } from "./board.js";
import { $, enable, isSingle, make, onKeys, onPress, signed } from "./dom.js";
import { act, game, goTo, onChange } from "./game.js";
import { Listbox } from "./listbox.js";
import { say } from "./notices.js";
import { onReview, reviewOf } from "./review.js";
import { showRecorded } from "./status.js";
import { withBlanks } from "./tiles.js";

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
    make("span", { title: each.move }, withBlanks(each.move)),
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
  $("turns").classList.toggle("by-chance", $("review-win").ariaPressed === "true");
  list.fill([...turns.map(row), latest]);
  if (turns.length) list.mark(game.at); // which lays the page out, and so takes time
  const shown = turns[game.at];
  preview("recorded", shown?.play ? [shown.play] : null);
  showRecorded(shown && { ...shown, review: reviewOf(game.at) });
}

onPress($("to-start"), () => goTo(() => 0));
onPress($("to-previous"), previous);
onPress($("to-next"), next);
onPress($("to-end"), () => goTo(() => Infinity));
onPress($("take-back"), (event) => isSingle(event) && act("take_back"));
onKeys($("steps"), { ArrowLeft: previous, ArrowRight: next });
onKeys($("board-column"), { PageUp: previous, PageDown: next });
for (const id of ["plays", "turns"]) onKeys($(id), { PageUp: previous, PageDown: next });

onReview(draw);
onChange((_, { before }) => {
  for (const id of ["to-start", "to-previous"]) enable($(id), game.at > 0);
  for (const id of ["to-next", "to-end"]) enable($(id), game.at < game.turns);
  enable($("take-back"), game.at === game.turns && !game.isOnlyARack);
  $("take-back").textContent = `Take back ${game.practice ? "my" : "the"} last turn`;
  draw();
  if (game.revision === before?.revision) say($("status").textContent);
});
