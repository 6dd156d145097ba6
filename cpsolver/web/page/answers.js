// Asking about the position, and saying how far the answer can be trusted.

import { Asker } from "./asker.js";
import { $, fill, make, onKeys, sentence } from "./dom.js";
import { game, inTurn, onChange } from "./game.js";
import { isFollowing, showLine } from "./line.js";
import { focusPlays, markStale, showPlays } from "./plays.js";
import { onQuestion, question, showFault } from "./question.js";
import { hasRackFault, onRackFault } from "./rack.js";

const STANDINGS = {
  proven: "✓ Proven",
  estimated: "≈ Estimated",
  stopped: "■ Not proven",
  doubtful: "? In doubt",
  searching: "Searching…",
};
const FIRST_FEW = { solve: 10, simulate: null, endgame: 1 };
const PATIENCE = 300; // milliseconds; most answers come before a search is worth showing

const asker = new Asker();
let mostPlays = Infinity;
let waiting = null;

export const limitPlays = (most) => (mostPlays = most);

function valuesFor(kind, top) {
  const { objectives, require, ...options } = question();
  if (kind === "solve") return { objectives, require, top, ...options };
  return kind === "endgame" ? { require, top } : { objectives, require };
}

async function ask(kind = "solve", top = FIRST_FEW[kind]) {
  const warnings = [];
  const hint = nothingToAsk();
  for (const each in FIRST_FEW) $(`ask-${each}`).ariaPressed = each === kind;
  clearTimeout(waiting);
  if (hint) {
    asker.leave();
    showFault();
    return show({ verdict: hint }, warnings);
  }
  markStale();
  showLine();
  $("plays-card").ariaBusy = true;
  waiting = setTimeout(
    () => show({ standing: "searching" }, warnings),
    kind === "solve" ? PATIENCE : 0,
  );
  const hear = ({ warning, delay, progress }) => {
    if (warning) warnings.push(warning);
    if (delay) show({ standing: "searching", verdict: `${sentence(delay)}.` }, warnings);
    if (progress?.plays) show(progress, warnings);
    if (progress?.total)
      Object.assign($("progress"), { max: progress.total, value: progress.done });
  };
  try {
    const answer = await asker.ask(kind, valuesFor(kind, top), hear);
    if (!answer) return;
    showFault();
    const more = answer.hasMore && (() => ask(kind, Math.min(mostPlays, 5 * top)).then(focusPlays));
    show(answer, warnings, more);
  } catch (error) {
    showFault(error);
    const cause = error.field
      ? "the question has a fault, which is shown beside it"
      : error.message;
    show({ verdict: `${sentence(cause)}.` }, []);
  }
}

function nothingToAsk() {
  const { name, tiles } = game.players[game.mover];
  if (game.isOver) return "The game is over. Choose a turn to see what could have been played.";
  if (hasRackFault()) return "The rack has a fault, which is shown beside it.";
  if (tiles.length || question().any_rack) return "";
  return game.turns
    ? `${name} is to play. Type the rack to see its best plays, or the play on the board.`
    : "Type a rack to see its best plays.";
}

function show(answer, warnings, more) {
  const isRunning = answer.standing === "searching";
  const hadKeyboard = document.activeElement === $("stop");
  clearTimeout(waiting);
  $("plays-card").ariaBusy = isRunning;
  $("standing").textContent = STANDINGS[answer.standing] ?? "";
  $("standing").dataset.standing = answer.standing ?? "";
  $("verdict").ariaLive = isRunning ? "off" : "polite";
  $("verdict").textContent = answer.verdict ?? "";
  $("stop").hidden = $("progress").hidden = !isRunning;
  $("progress").removeAttribute("value");
  $("proof").hidden = !($("proof").textContent = answer.proof ?? "");
  fill(
    $("warnings"),
    warnings.map((warning) => make("li", {}, `${sentence(warning)}.`)),
  );
  showPlays(answer.plays && answer, more);
  showLine(answer.line);
  if (hadKeyboard && !isRunning) $(answer.plays?.length ? "plays" : "ask-solve").focus();
}

for (const kind in FIRST_FEW)
  $(`ask-${kind}`).addEventListener("click", () => inTurn(() => void ask(kind)));
$("stop").addEventListener("click", () => asker.stop());
onQuestion(() => inTurn(() => void ask()));
onRackFault(ask);
onKeys($("rack"), { Enter: () => inTurn(focusPlays), ArrowDown: () => inTurn(focusPlays) });

onChange((_, { before }) => {
  const about = (view) =>
    view && JSON.stringify([view.cgp, view.doubts, view.words, view.isOver, view.at < view.turns]);
  if (about(game) !== about(before)) ask(isFollowing() ? "endgame" : "solve");
});
