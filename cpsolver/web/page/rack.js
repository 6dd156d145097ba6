// The racks, which are sent as they are typed.

import { nextWish, onConditions, wishFor } from "./conditions.js";
import { $, enable, fill, make, onKeys, onPress } from "./dom.js";
import { act, change, game, inTurn, onChange } from "./game.js";
import { layTile } from "./keys.js";
import { tell } from "./notices.js";
import { onReturn } from "./server.js";
import { tileFace, tileName } from "./tiles.js";

const faultListeners = [];

export const hasRackFault = () => $("rack").ariaInvalid === "true";
export const onRackFault = (listener) => faultListeners.push(listener);

/** `seat` is asked when the keys are sent, by which time the turn may have passed. */
export function sendAsTyped(field, seat) {
  let run = {};
  const send = () => {
    const [tiles, how] = [field.value, { isTyping: true, run }];
    inTurn(() => change("rack", { seat: seat(), tiles }, how)).then(
      () => showFault(field, ""),
      (error) => (error.isOutOfDate ? tell(error) : showFault(field, error.message)),
    );
  };
  field.addEventListener("focus", () => (run = {}));
  field.addEventListener("input", send);
  onReturn(() => field.isConnected && field.ariaInvalid === "true" && send());
}

export function showRack(field, rack, isTyping) {
  if (isTyping && document.activeElement === field) return;
  field.value = rack;
  if (field.ariaInvalid === "true") showFault(field, "");
}

function showFault(field, message) {
  const had = hasRackFault();
  field.ariaInvalid = Boolean(message);
  $("rack-fault").textContent = message;
  if (had !== hasRackFault()) for (const listener of faultListeners) listener();
}

function drawTiles() {
  const { tiles, unknown } = game.players[game.viewer];
  const focused = [...$("rack-tiles").children].indexOf(document.activeElement);
  const button = (tile, place) => {
    const wish = tiles[place - 1]?.letter !== tile.letter && wishFor(tile.letter);
    const label = `${tileName(tile)}${wish ? `, to ${wish}` : ""}`;
    const tabindex = place === Math.max(0, focused) ? 0 : -1;
    return make(
      "button",
      {
        class: "tile",
        "aria-label": label,
        title: game.practice ? "Lay it at the cursor" : "Use it, keep it, or neither",
        tabindex,
        onclick: () => (game.practice ? layTile : nextWish)(tile.letter),
      },
      tileFace(tile),
      wish && make("span", { class: "wish" }, wish),
    );
  };
  const slots = Array.from({ length: unknown }, () => make("span", { class: "slot" }));
  $("rack-tiles").ariaLabel = game.practice ? "Your tiles" : "Tiles to use or keep";
  $("rack-tiles").style.setProperty("--tiles", Math.max(7, tiles.length + unknown));
  fill($("rack-tiles"), tiles.map(button), tiles.length + unknown ? slots : make("span"));
  $("rack-tiles").children[focused]?.focus();
}

sendAsTyped($("rack"), () => game.mover);
onKeys($("rack"), { Escape: () => $("keys").focus() });
onKeys($("rack-tiles"), {
  ArrowLeft: () => document.activeElement.previousElementSibling?.focus(),
  ArrowRight: () => document.activeElement.nextElementSibling?.focus(),
});
$("rack-tiles").addEventListener(
  "click",
  ({ target }) => target.matches("div, .slot") && $("rack").focus(),
);
onPress($("draw"), () => act("draw"));
onConditions(drawTiles);

onChange((_, { isTyping }) => {
  const { name, rack, unknown } = game.players[game.mover];
  $("rack-label").textContent = game.turns ? `Rack · ${name}` : "Rack";
  showRack($("rack"), rack, isTyping);
  enable($("draw"), unknown > 0 && !game.isOver);
  drawTiles();
});
