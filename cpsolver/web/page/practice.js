// Games that cpsolver deals: against it, puzzles and Duplicate. The plays stay hidden until asked for.

import { Asker } from "./asker.js";
import { preview } from "./board.js";
import { openDialog } from "./dialogs.js";
import {
  $,
  fill,
  fillOptions,
  isSingle,
  offerKeyboard,
  oneAtATime,
  onSubmit,
  sentence,
  signed,
  tableRows,
} from "./dom.js";
import { act, game, load, onChange, refresh } from "./game.js";
import { onReturn } from "./server.js";
import { withBlanks } from "./tiles.js";
import { takeTurn } from "./turn.js";

const [dealer, hinter] = [new Asker(), new Asker()];
const revealListeners = [];
let revealed = ""; // in a match: the position whose plays were asked for

const here = () => `${game.key} ${game.cgp}`;
const isMatch = () => game.practice?.kind === "match";

export const onReveal = (listener) => revealListeners.push(listener);

export function isConcealed() {
  return Boolean(game.practice) && (isMatch() ? revealed !== here() : !game.practice.best);
}

export function offerPractice({ rules, strengths }) {
  fillOptions($("practise-rules"), rules, "");
  fillOptions($("strength"), strengths, localStorage.getItem("strength") ?? strengths[1][0]);
}

export async function startPractice(path, values) {
  if (!(await load(`games/${game.key}/${path}`, values))) return;
  $("practise-dialog").close();
  scrollTo(0, 0);
  offerKeyboard($("keys"));
}

/** cpsolver's own part: the opponent's turn, or the next position. */
async function advance() {
  const hear = ({ delay }) => delay && fill($("hint-text"), `${sentence(delay)}.`);
  if (await dealer.ask("advance", {}, hear).catch(showFault)) await refresh();
}

async function hint() {
  const answer = await hinter.ask("hint", game.practice.question).catch(showFault);
  if (answer) fill($("hint-text"), answer.text);
}

function showFault(error) {
  fill($("practice-fault"), `${sentence(error.message)}.`);
}

function reveal() {
  if (!isMatch()) return takeTurn({ move: "-" });
  revealed = here();
  draw();
  for (const listener of revealListeners) listener();
  return offerKeyboard($("ask-solve"));
}

async function next() {
  await advance();
  offerKeyboard($("keys"));
}

function opponentsTurn() {
  const last = game.events.findLast(({ seat, turn }) => seat !== game.viewer && turn < game.at);
  return last && ["Its last turn: ", withBlanks(last.move), ` ${signed(last.points)}.`];
}

function draw() {
  const { kind, heading, text, tally, isAsked, best, turns = [] } = game.practice;
  const canAsk = isAsked && game.at === game.turns && isConcealed();
  $("practice-heading").textContent = game.at < game.turns ? "An earlier turn" : heading;
  fill($("practice-text"), (isMatch() && opponentsTurn()) || withBlanks(text));
  $("tally").textContent = tally ?? "";
  $("hint").hidden = $("reveal").hidden = !canAsk;
  $("reveal").textContent = isMatch() ? "Show the plays" : "Show the answer";
  $("next-position").hidden = !best;
  $("next-position").textContent = kind === "duplicate" ? "Next turn" : "Next puzzle";
  $("give-up").hidden = !isMatch();
  preview("best", best ? [best] : null);
  drawAttempts(turns);
}

function drawAttempts(turns) {
  const row = (each, turn) => [
    turn + 1,
    withBlanks(each.move),
    each.score,
    withBlanks(each.best),
    each.best_score,
  ];
  fill($("attempts"), tableRows(["", "Yours", "", "Best", ""], turns.map(row)));
  $("attempts").parentElement.scrollTop = $("attempts").offsetHeight;
}

$("practise-button").addEventListener("click", () => {
  $("practise-rules").value = game.rules.key;
  openDialog("practise");
});
onSubmit($("match-form"), () => {
  const [strength, rules] = [$("strength").value, $("practise-rules").value || null];
  localStorage.setItem("strength", strength);
  return startPractice("new-match", { strength, rules, goes_first: $("goes-first").checked });
});
onSubmit($("exercise-form"), ({ submitter }) =>
  startPractice("new-exercise", {
    kind: submitter.value,
    rules: $("practise-rules").value || null,
  }),
);
$("hint").addEventListener("click", hint);
// Each of these two takes the other's place, so the second click of two must do nothing.
$("reveal").addEventListener("click", (event) => isSingle(event) && reveal());
$("next-position").addEventListener(
  "click",
  oneAtATime((event) => isSingle(event) && next()),
);
$("give-up").addEventListener(
  "click",
  () => confirm("cpsolver will play no more of this game. Go on?") && act("give_up"),
);
onReturn(() => game?.practice?.isWaiting && advance());

onChange(({ practice, revision }, { before }) => {
  document.body.classList.toggle("practising", Boolean(practice));
  $("attempts-card").hidden = !practice?.turns?.length;
  for (const id of ["ask-simulate", "ask-endgame"]) $(id).hidden = practice?.kind === "duplicate";
  if (revision !== before?.revision) {
    for (const asker of [dealer, hinter]) asker.leave();
    for (const id of ["hint-text", "practice-fault"]) fill($(id));
    if (practice?.isWaiting) advance();
  }
  if (!practice) return preview("best", null);
  draw();
  if (practice.best && before && !before.practice.best) $("next-position").focus();
});
