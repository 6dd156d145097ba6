// Asking about the position. What was found by looking ahead is shown again if the page comes back.

import { Asker } from "./asker.js";
import { $, onKeys, onSubmit, sentence } from "./dom.js";
import { game, inTurn, onChange } from "./game.js";
import { followedAnswer, showLine } from "./line.js";
import { focusPlays, markStale } from "./plays.js";
import { isConcealed, onReveal } from "./practice.js";
import { onQuestion, question, showFault } from "./question.js";
import { hasRackFault, onRackFault } from "./rack.js";
import { Recent } from "./recent.js";
import { onReturn } from "./server.js";
import { press, showAnswer } from "./verdict.js";

const FIRST_FEW = { solve: 10, simulate: null, endgame: 1, plan: null };
const PATIENCE = 300; // milliseconds; most answers come before a search is worth showing

const asker = new Asker();
const [found, latestKind] = [new Recent(), new Recent()];
let mostPlays = Infinity;
let waiting = null;
let asked = {}; // the last question's `kind`; and whether it `isRunning`, `isStopped` or `hasFailed`

export function setLimits(limits) {
  mostPlays = limits.mostPlays;
  $("plan-turns").max = limits.mostTurns;
}

/** All that an answer depends on, besides its question. */
const situation = (view) =>
  JSON.stringify([view.cgp, view.doubts, view.words, view.isOver, view.at < view.turns]);

function valuesFor(kind) {
  const { objectives, require, infer, ...options } = question();
  const plan = { turns: Number($("plan-turns").value), draws: $("plan-draws").value };
  return {
    solve: { objectives, require, ...options },
    simulate: { objectives, require, infer },
    endgame: { require },
    plan: { objectives, require, ...plan },
  }[kind];
}

const foundBefore = (kind) => found.get(situation(game), kind, valuesFor(kind));

/** Leave any search that is running, and mark the button of the new one. */
function begin(kind) {
  asker.leave();
  clearTimeout(waiting);
  for (const each in FIRST_FEW) $(`ask-${each}`).ariaPressed = each === kind;
  $("plays-card").hidden = isConcealed();
  $("plan-form").hidden = kind !== "plan";
  $("stop").textContent = "Stop";
  if (kind) latestKind.set(kind, situation(game), question());
  return (asked = { kind });
}

function show(...answer) {
  clearTimeout(waiting);
  showAnswer(...answer);
}

async function ask(kind = "solve", top = FIRST_FEW[kind]) {
  const [own, hint, warnings] = [begin(kind), nothingToAsk(), []];
  const [where, values] = [situation(game), valuesFor(kind)];
  if (hint) return (showFault(), show({ verdict: hint }));
  markStale();
  showLine();
  $("plays-card").ariaBusy = own.isRunning = true;
  const patience = kind === "solve" ? PATIENCE : 0;
  waiting = setTimeout(() => show({ standing: "searching" }, warnings), patience);
  try {
    const answer = await asker.ask(kind, top ? { ...values, top } : values, listener(warnings));
    if (!answer) return;
    const more = answer.hasMore && (() => ask(kind, Math.min(mostPlays, 5 * top)).then(focusPlays));
    const shown = [answer, warnings, more];
    if (kind !== "solve") found.set({ shown, isStopped: own.isStopped }, where, kind, values);
    if (press && kind !== "solve") await press;
    if (asked === own) (showFault(), show(...shown));
  } catch (error) {
    own.hasFailed = !own.isStopped;
    showFault(error);
    const cause = error.field
      ? "the question has a fault, which is shown beside it"
      : error.message;
    show({ verdict: `${sentence(cause)}.` });
  } finally {
    own.isRunning = false;
  }
}

const listener =
  (warnings) =>
  ({ warning, delay, progress }) => {
    if (warning) warnings.push(warning);
    if (delay) show({ standing: "searching", verdict: `${sentence(delay)}.` }, warnings);
    if (progress?.plays && !press) show(progress, warnings);
    if (progress?.total)
      Object.assign($("progress"), { max: progress.total, value: progress.done });
  };

function nothingToAsk() {
  const { name, tiles } = game.players[game.mover];
  if (isConcealed()) return "The plays are hidden.";
  if (game.isOver) return "The game is over. Choose a turn to see what could have been played.";
  if (hasRackFault()) return "The rack has a fault, which is shown beside it.";
  if (tiles.length || question().any_rack) return "";
  return game.turns
    ? `${name} is to play. Type the rack to see its best plays, or the play on the board.`
    : "Type a rack to see its best plays.";
}

/** Gives whether there was an answer to show again. */
function recall(kind) {
  const before = !nothingToAsk() && foundBefore(kind);
  if (!before) return false;
  begin(kind);
  showFault();
  show(...before.shown);
  return true;
}

const recallOrAsk = () => recall(latestKind.get(situation(game), question())) || void ask();

/** A second press does not start a search again, unless that was stopped. */
function choose(kind) {
  const isShown = asked.kind === kind && kind !== "plan";
  if (isShown && asked.isRunning) return;
  const isToGoOn = asked.kind === kind && foundBefore(kind)?.isStopped;
  if (isToGoOn || !recall(kind)) ask(kind);
}

for (const kind in FIRST_FEW)
  $(`ask-${kind}`).addEventListener("click", () => inTurn(() => choose(kind)));
onSubmit($("plan-form"), () => inTurn(() => choose("plan")));
$("stop").addEventListener("click", () => {
  asked.isStopped = true;
  $("stop").textContent = "Stopping…";
  asker.stop();
});
onQuestion(() => inTurn(recallOrAsk));
onRackFault(recallOrAsk);
onReveal(recallOrAsk);
onReturn(() => asked.hasFailed && inTurn(() => void ask()));
onKeys($("rack"), { Enter: () => inTurn(focusPlays), ArrowDown: () => inTurn(focusPlays) });

onChange((_, { before }) => {
  const about = (view) => view && [situation(view), view.practice?.isAsked, view.branch].join();
  if (about(game) === about(before)) return;
  const followed = followedAnswer();
  if (!followed) return recallOrAsk();
  begin(null);
  show(followed);
});
