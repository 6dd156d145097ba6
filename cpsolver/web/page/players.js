// The players' names, scores and known tiles.

import { $, fill, make } from "./dom.js";
import { attempt, change, game, onChange } from "./game.js";
import { sendAsTyped, showRack } from "./rack.js";

const PLAIN = { autocomplete: "off", autocapitalize: "none", spellcheck: "false" };

function row(_, seat) {
  const sending =
    (action, key) =>
    async ({ target }) => {
      const values = { seat, [key]: target.value };
      await attempt(() => change(action, values, { isTyping: true }));
      target.value = game.players[seat][action];
    };
  const rack = make("input", {
    class: "tiles by-hand",
    placeholder: "rack",
    "aria-describedby": "rack-fault",
    ...PLAIN,
  });
  sendAsTyped(rack, () => seat);
  return make(
    "div",
    { class: "player", role: "group" },
    make("span", { class: "marker", "aria-hidden": true }),
    make("input", {
      class: "name",
      "aria-label": `Name of player ${seat + 1}`,
      onchange: sending("name", "name"),
      ...PLAIN,
    }),
    rack,
    make("input", { class: "score", onchange: sending("score", "total"), ...PLAIN }),
  );
}

onChange((_, { isTyping }) => {
  if ($("players").children.length !== game.players.length)
    fill($("players"), game.players.map(row));
  game.players.forEach((player, seat) => {
    const element = $("players").children[seat];
    const [marker, name, rack, score] = element.children;
    const isMover = seat === game.mover && !game.isOver;
    element.classList.toggle("mover", isMover);
    element.ariaLabel = player.name + (isMover ? ", to play" : "");
    marker.textContent = isMover ? "▶\ufe0e" : "";
    rack.ariaLabel = `Known tiles of ${player.name}`;
    score.ariaLabel = `Score of ${player.name}`;
    score.readOnly = game.turns > 0 || Boolean(game.practice);
    showRack(rack, player.rack, isTyping);
    for (const [field, value] of [
      [name, player.name],
      [score, player.score],
    ]) {
      if (!(isTyping && field === document.activeElement)) field.value = value;
    }
  });
  $("players").hidden = game.practice?.kind === "puzzles";
  $("players-card").hidden = $("players").hidden && !game.practice.isAsked;
  document.body.classList.toggle("over", game.isOver);
  $("result").textContent = game.result;
});
