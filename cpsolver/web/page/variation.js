// The banner over a variation, and the ways out of one.

import { $, oneAtATime } from "./dom.js";
import { act, game, goTo, load, onChange } from "./game.js";

async function leave(action) {
  const { branch } = game;
  if (!(await act(action))) return;
  await goTo(() => branch);
  $(game.turns ? "to-next" : "undo").focus({ preventScroll: true });
}

const onClick = (id, action) => $(id).addEventListener("click", oneAtATime(action));

onClick("come-back", () => leave("come_back"));
onClick("record-rack", () => leave("record_rack"));
onClick("keep-variation", () => load(`games/${game.key}/copy`));

onChange(({ branch, isOnlyARack }) => {
  $("variation").hidden = branch === null;
  $("variation-text").textContent = `A variation from turn ${branch + 1}`;
  $("record-rack").hidden = !isOnlyARack;
  $("keep-variation").hidden = isOnlyARack;
});
