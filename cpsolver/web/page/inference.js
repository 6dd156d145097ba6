// What the other player probably kept, beside the unseen tiles.

import { Asker } from "./asker.js";
import { $, fill, make } from "./dom.js";
import { game, onChange } from "./game.js";
import { withBlanks, written } from "./tiles.js";

const PAUSE = 500; // milliseconds after the last key, so that the plays never wait for this

const asker = new Asker();
let waiting = null;

async function ask() {
  const answer = await asker.ask("infer", {}).catch(() => null); // the plays tell of any fault
  if (!answer) return;
  const { text, likelier, rarer } = answer;
  const other = game.players[1 - game.mover].name;
  fill(
    $("inference"),
    make("h3", {}, `What ${other} probably kept`),
    make("p", { class: "hint" }, withBlanks(text)),
    likelier.length + rarer.length
      ? [tiles("Likelier", likelier), tiles("Less likely", rarer), key()]
      : make("p", {}, "No tile is likelier than by chance."),
  );
}

function tiles(name, chances) {
  const item = ([letter, kept, byChance]) =>
    make(
      "li",
      {},
      make("b", {}, written(letter)),
      ` ${kept} `,
      make("span", { class: "hint" }, `(${byChance})`),
    );
  const heading = make("li", { class: "hint" }, `${name}:`);
  return chances.length > 0 && make("ul", { "aria-label": name }, heading, chances.map(item));
}

const key = () => make("p", { class: "hint" }, "Estimates. In brackets: for a random leave.");

onChange((_, { before }) => {
  const about = (view) => view && JSON.stringify([view.cgp, view.canInfer, view.words]);
  if (about(game) === about(before)) return;
  asker.leave();
  clearTimeout(waiting);
  fill($("inference"));
  // The method takes it that the other player weighs the tiles kept, which a gentle one does not.
  if (game.canInfer && (game.practice?.weighsLeave ?? true)) waiting = setTimeout(ask, PAUSE);
});
