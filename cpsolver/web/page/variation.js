// The banner over a variation, and the ways out of one.

import { $, oneAtATime } from "./dom.js";
import { act, game, goTo, load, onChange } from "./game.js";
import { followedAnswer } from "./line.js";
import { tell } from "./notices.js";

async function leave(action) {
  const { branch } = game;
  const view = await act(action, {}, { isConfirmed: followedAnswer() }); // nothing was tried there
  if (!view) return;
  await goTo(() => branch);
  tell(...view.warnings);
  $(game.turns ? "to-next" : "undo").focus({ preventScroll: true });
}

const onClick = (id, action) => $(id).addEventListener("click", oneAtATime(action));

onClick("come-back", () => leave("come_back"));
onClick("record-rack", () => leave("record_rack"));
onClick("record-turn", () => leave("record_turn"));
onClick("keep-variation", () => load(`games/${game.key}/copy`));

onChange(({ branch, isOnlyARack, isOnlyATurn }) => {
  $("variation").hidden = branch === null;
  $("variation-text").textContent = `A variation from turn ${branch + 1}`;
  $("record-rack").hidden = !isOnlyARack;
  $("record-turn").hidden = !isOnlyATurn;
  $("keep-variation").hidden = isOnlyARack;
});
