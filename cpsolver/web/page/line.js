// An endgame's line or a plan, turn by turn; and following a line through a variation.

import { previewing } from "./board.js";
import { $, fill, make, oneAtATime, signed } from "./dom.js";
import { act, game, goTo } from "./game.js";
import { withBlanks } from "./tiles.js";

let shown = {};
let followed = null; // the `answer`, with the game's `key` and the turn that it is `from`

/** The answer whose line the page is on. Another search might give an equal line, and not this. */
export function followedAnswer() {
  const { answer, key, from } = followed ?? {};
  if (key !== game.key || game.branch === null || game.at < from) return null;
  const moves = game.events.filter((event) => event.isTurn).map((event) => event.move);
  const isOnIt = moves.slice(from).join() === answer.line.map((play) => play.name).join();
  const verdict = `Following the line from turn ${from + 1}. ${answer.verdict}`;
  return isOnIt ? { ...answer, verdict, plays: undefined, done: game.at - from } : null;
}

export function showLine(answer = {}) {
  const line = (answer.line ?? []).map((play, turn) => ({
    ...play,
    isReply: !answer.isPlan && turn % 2 === 1,
  }));
  shown = answer;
  $("line-part").hidden = !line.length;
  $("line-heading").textContent = answer.isPlan ? "Turn by turn" : "To the end of the game";
  $("follow").hidden = Boolean(answer.isPlan || game.practice) || "done" in answer;
  fill($("line"), line.map(step));
}

function step(play, turn, line) {
  const onLine = "done" in shown && {
    "aria-current": turn === shown.done,
    onclick: () => goTo(() => followed.from + turn),
  };
  const attributes = { class: "chip", ...previewing(line.slice(0, turn + 1)), ...onLine };
  const name = [`${turn + 1}. `, withBlanks(play.name), ` ${signed(play.score)}`];
  return make("li", {}, make("button", attributes, name));
}

async function follow() {
  const moves = shown.line.map((play) => play.move);
  followed = { answer: shown, key: game.key, from: game.at };
  if (await act("try_line", { moves })) $("to-next").focus();
}

$("follow").addEventListener("click", oneAtATime(follow));
