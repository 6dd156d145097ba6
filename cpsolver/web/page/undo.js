// Undo and redo, by handing back what the server said of the game earlier.

import { $, enable, onPress } from "./dom.js";
import { attempt, change, game, lookAt, onChange, shownTurn } from "./game.js";

const TRAVELLING = {};
// The browser undoes the typing in these. What is typed on the board or a rack is part of the game.
const OWN_UNDO = "dialog, textarea, input:not(#keys, .tiles, [type=radio], [type=checkbox])";
let [earlier, later] = [[], []];

const stateOf = (view) => ({ snapshot: view.snapshot, at: shownTurn(view) });

async function travel(from, to) {
  const [left, there] = [stateOf(game), from.at(-1)];
  await change("restore", there.snapshot, { run: TRAVELLING });
  from.pop();
  to.push(left);
  draw();
  await lookAt(there.at);
}

const undo = () => attempt(() => earlier.length && travel(earlier, later));
const redo = () => attempt(() => later.length && travel(later, earlier));

function draw() {
  enable($("undo"), earlier.length > 0);
  enable($("redo"), later.length > 0);
}

onPress($("undo"), undo);
onPress($("redo"), redo);

document.addEventListener("keydown", (event) => {
  const hasItsOwn = event.target.closest(OWN_UNDO);
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || hasItsOwn) return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
});

onChange(({ snapshot, revision }, { before, run }) => {
  const isChanged = JSON.stringify(snapshot) !== JSON.stringify(before?.snapshot);
  // Going back past another tab's change would lose it.
  // And a game that cpsolver deals is not sent whole, so it cannot be handed back.
  if (!before || before.practice || (!run && revision !== before.revision))
    [earlier, later] = [[], []];
  else if (isChanged && run !== TRAVELLING) {
    if (run !== earlier.at(-1)?.run) earlier.push({ ...stateOf(before), run });
    later = [];
  }
  draw();
});
