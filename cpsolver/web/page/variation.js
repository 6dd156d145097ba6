// The banner over a variation, and the ways out of one.

import { $ } from "./dom.js";
import { act, game, goTo, load, onChange } from "./game.js";

async function leave(action) {
  const { branch } = game;
  if (!(await act(action))) return;
  await goTo(() => branch);
  $(game.turns ? "to-next" : "undo").focus({ preventScroll: true });
}

$("come-back").addEventListener("click", () => leave("come_back"));
$("record-rack").addEventListener("click", () => leave("record_rack"));
$("keep-variation").addEventListener("click", () => load(`games/${game.key}/copy`));

onChange(({ branch, isOnlyARack }) => {
  $("variation").hidden = branch === null;
  $("variation-text").textContent = `A variation from turn ${branch + 1}`;
  $("record-rack").hidden = !isOnlyARack;
  $("keep-variation").hidden = isOnlyARack;
});
