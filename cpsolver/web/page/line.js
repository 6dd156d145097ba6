// An endgame's line, turn by turn.

import { previewing } from "./board.js";
import { $, fill, make, oneAtATime, signed } from "./dom.js";
import { act, game, goTo, onChange } from "./game.js";

let line = [];
let following = false;

/** Along a proven line, each turn is an endgame to be solved. */
export const isFollowing = () => following;

export function showLine(plays = []) {
  line = plays;
  $("line-part").hidden = !line.length;
  fill($("line"), line.map(step));
}

function step(play, turn) {
  const attributes = { class: "chip", ...previewing(line.slice(0, turn + 1)) };
  return make(
    "li",
    {},
    make("button", attributes, `${turn + 1}. ${play.name} ${signed(play.score)}`),
  );
}

async function follow() {
  const from = game.at;
  if (!(await act("try_line", { moves: line.map((play) => play.move) }))) return;
  following = true;
  await goTo(() => from);
  $("to-next").focus();
}

$("follow").addEventListener("click", oneAtATime(follow));

onChange(({ branch }, { before }) => (following &&= Boolean(before) && branch !== null));
