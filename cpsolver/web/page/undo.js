// Undo and redo, by handing back what the server said of the game earlier.

import { $, enable, onPress } from "./dom.js";
import { attempt, change, game, lookAt, onChange, shownTurn } from "./game.js";
import { tell } from "./notices.js";

const TRAVELLING = {};
let [earlier, later] = [[], []];

const stateOf = (view) => ({ snapshot: view.snapshot, at: shownTurn(view) });
const canTakeBack = () => game.at === game.turns && (game.turns > 0 || game.branch !== null);

async function travel(from, to) {
  const [left, there] = [stateOf(game), from.at(-1)];
  await change(there ? "restore" : "take_back", there?.snapshot, { run: TRAVELLING });
  from.pop();
  to.push(left);
  draw();
  if (there) await lookAt(there.at);
  else tell("The last turn is taken back. Redo makes it again.");
}

/** With nothing remembered, as after a reload, the last turn is taken back. */
const undo = () => attempt(() => (earlier.length || canTakeBack()) && travel(earlier, later));
const redo = () => attempt(() => later.length && travel(later, earlier));

function draw() {
  enable($("undo"), earlier.length > 0 || canTakeBack());
  enable($("redo"), later.length > 0);
}

onPress($("undo"), undo);
onPress($("redo"), redo);

document.addEventListener("keydown", (event) => {
  const hasItsOwn = event.target.closest("dialog, #question-card, #word, #move");
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || hasItsOwn) return;
  event.preventDefault();
  (event.shiftKey ? redo : undo)();
});

onChange(({ snapshot, revision }, { before, run }) => {
  const isChanged = JSON.stringify(snapshot) !== JSON.stringify(before?.snapshot);
  // Going back past another tab's change would lose it.
  if (!before || (!run && revision !== before.revision)) [earlier, later] = [[], []];
  else if (isChanged && run !== TRAVELLING) {
    if (run !== earlier.at(-1)?.run) earlier.push({ ...stateOf(before), run });
    later = [];
  }
  draw();
});
