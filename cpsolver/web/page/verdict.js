// Showing an answer: how far it can be trusted, its sentence, its plays and its line.

import { $, fill, make, sentence } from "./dom.js";
import { showLine } from "./line.js";
import { showPlays } from "./plays.js";
import { withBlanks } from "./tiles.js";

const STANDINGS = {
  proven: "✓ Proven",
  estimated: "≈ Estimated",
  stopped: "■ Not proven",
  doubtful: "? In doubt",
  searching: "Searching…",
};
const CLICK_LAG = 50; // milliseconds; on a touch screen the click comes after the finger is lifted
const LONGEST_PRESS = 2000; // a press on a scroll bar may never be seen to end

/** While a press lasts, a promise of its end. To redraw before then would lose the click. */
export let press = null;

/** `more` asks for a longer list, if there is one. */
export function showAnswer(answer, warnings = [], more = null) {
  const isRunning = answer.standing === "searching";
  const hadKeyboard = document.activeElement === $("stop");
  $("plays-card").ariaBusy = isRunning;
  $("standing").textContent = STANDINGS[answer.standing] ?? "";
  $("standing").dataset.standing = answer.standing ?? "";
  $("verdict").ariaLive = isRunning ? "off" : "polite";
  fill($("verdict"), withBlanks(answer.verdict ?? ""));
  $("stop").hidden = $("progress").hidden = !isRunning;
  $("progress").removeAttribute("value");
  $("proof").hidden = !($("proof").textContent = answer.proof ?? "");
  fill(
    $("warnings"),
    warnings.map((warning) => make("li", {}, `${sentence(warning)}.`)),
  );
  showPlays(answer.plays && answer, more);
  showLine(answer);
  if (hadKeyboard && !isRunning) $(answer.plays?.length ? "plays" : "ask-solve").focus();
}

$("plays-card").addEventListener("pointerdown", ({ button }) => {
  if (button !== 0) return;
  const own = new Promise((lifted) => {
    setTimeout(lifted, LONGEST_PRESS);
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => setTimeout(lifted, CLICK_LAG), { once: true });
  }).then(() => press === own && (press = null));
  press = own;
});
