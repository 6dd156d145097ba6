// The tiles that are in the bag or on another rack.

import { $, counted, fill, make } from "./dom.js";
import { onChange } from "./game.js";
import { tileName, written } from "./tiles.js";

const LONGEST_GROUP = 12;

function group([letter, count], _, all) {
  const face = written(letter);
  const isCounted = count > 1 && all.some(([, each]) => each > LONGEST_GROUP);
  const text = isCounted ? `${face}×${count}` : face.repeat(count || 1);
  const spoken = make("span", { class: "hidden" }, `${tileName({ letter })}: ${count || "none"}`);
  return make(
    "li",
    { class: count ? undefined : "gone" },
    make("span", { "aria-hidden": true }, text),
    spoken,
  );
}

onChange(({ unseen, bag, lastTurns }) => {
  const turns = lastTurns?.left ? `, ${counted(lastTurns.left, "turn")} left` : "";
  $("unseen-heading").textContent = `${unseen.total} unseen`;
  $("bag").textContent = `${bag} in the bag${turns}`;
  $("kinds").textContent = unseen.kinds;
  fill($("unseen"), unseen.tiles.map(group));
});
