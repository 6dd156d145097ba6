// The line under the board: the play being typed, the turn being looked at, or what to do next.

import { previewing } from "./board.js";
import { $, fill, isTouched, make, sentence, signed } from "./dom.js";
import { game } from "./game.js";
import { say } from "./notices.js";
import { withBlanks } from "./tiles.js";
import { takeTurn } from "./turn.js";

let typed = null;
let recorded = null;

export function showTyped(answer) {
  typed = answer;
  draw();
  if (answer?.play) say($("status").textContent);
}

/** An event of the game, with any `review` of it. */
export function showRecorded(event) {
  recorded = event;
  draw();
}

function draw() {
  $("play-typed").hidden = !typed?.play || Boolean(typed.fault);
  $("steps").hidden = !game.turns || Boolean(typed);
  const note = game.at === 0 && game.note && `${game.note}\n`;
  fill(
    $("status"),
    typed ? aboutTyped(typed) : [note, recorded ? aboutRecorded(recorded) : hint()],
  );
}

function aboutTyped({ play, fault, doubt }) {
  const remark = fault ? `${sentence(fault)}.` : doubt;
  return [play && make("b", {}, withBlanks(play.name), ` scores ${play.score}. `), remark];
}

function aboutRecorded({ turn, player, move, points, note, review }) {
  const best = review?.best && [" Better: ", better(review.best)];
  return [
    make("b", {}, `Turn ${turn + 1}, ${player}: `, withBlanks(move), ` ${signed(points)}. `),
    review?.verdict && `${sentence(review.verdict)}.`,
    best,
    note && `\n${note}`,
  ];
}

function better(play) {
  const own = { class: "quiet", title: "Try it", onclick: () => takeTurn(play) };
  const name = withBlanks(`${play.name} for ${play.score}`);
  return make("button", { ...own, ...previewing([play]) }, name);
}

function hint() {
  if (game.isOver) return make("b", {}, game.result);
  if (game.practice && !game.practice.isAsked) return "";
  if (game.practice && isTouched()) return "Tap a square, and again to turn. Then tap your tiles.";
  if (game.practice) return "Click a square, then type or click your tiles. Space turns.";
  if (!$("mode-play").checked) return "Click a square and type. Space turns; ?E is a blank E.";
  const turn = make("b", {}, `${game.players[game.mover].name} to play. `);
  return [turn, "Click a square, type the new tiles and press Enter."];
}
