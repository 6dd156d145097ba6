// The review of the game: asking for it, and its chart and summary.

import { Asker } from "./asker.js";
import { $, fill, make, oneAtATime, sentence, shape } from "./dom.js";
import { game, goTo, onChange } from "./game.js";
import { startPractice } from "./practice.js";
import { Recent } from "./recent.js";
import { withBlanks } from "./tiles.js";

const MEASURES = ["objective", "win"];
const [WIDTH, HEIGHT, MARGIN, SCALE] = [300, 84, 10, 34];

const [found, latestMeasure] = [new Recent(), new Recent()];
const running = new Map(); // by measure: its asker. One goes on while the other is looked at
const listeners = [];
let reviewed = ""; // the turns and words that a review is of
let measure = null;
let review = null;

export const onReview = (listener) => listeners.push(listener);

export const reviewOf = (turn) => (game.branch === null ? review?.turns[turn] : undefined);

/** A second press does not start a review again, unless that was stopped. */
function choose(by) {
  const before = found.get(reviewed, by);
  if (!running.has(by) && (!before || (before.isStopped && by === measure))) ask(by);
  show(by);
}

async function ask(by) {
  const [asker, about] = [new Asker(), reviewed];
  const hear = ({ progress, delay }) => {
    if (by !== measure) return;
    if (progress)
      Object.assign($("review-progress"), { max: progress.total, value: progress.done });
    if (delay) fill($("review"), make("p", { class: "hint" }, `${sentence(delay)}.`));
  };
  running.set(by, asker);
  const answer = await asker.ask("review", { by }, hear).catch((error) => ({ error }));
  if (!answer) return;
  running.delete(by);
  if (!answer.error) found.set(answer, about, by);
  if (by !== measure) return;
  show(answer.error ? null : by);
  if (answer.error)
    fill($("review"), make("p", { class: "fault", role: "alert" }, answer.error.message));
}

function show(by) {
  [measure, review] = [by, found.get(reviewed, by)];
  latestMeasure.set(by, reviewed);
  for (const each of MEASURES) $(`review-${each}`).ariaPressed = each === by;
  $("review-running").hidden = !running.has(by);
  $("review-progress").removeAttribute("value");
  $("review-stop").textContent = "Stop";
  draw();
  for (const listener of listeners) listener();
}

function draw() {
  const isShown = review && game.branch === null;
  $("review-units").textContent = isShown ? units(review.turns) : "";
  if (!isShown) return fill($("review"));
  return fill(
    $("review"),
    review.chances.length > 1 && chart(review),
    review.story.map((line) => make("p", {}, withBlanks(line))),
    review.costliest && costliest(review.costliest),
    review.totals.map((line) => make("p", {}, line)),
    make("p", { class: "hint" }, review.method),
    make("div", { class: "row" }, review.mistaken.map(practiseButton)),
  );
}

/** What the last column of the turns counts, and from which turn that changes. */
function units(turns) {
  const judged = turns.map((each, turn) => ({ ...each, turn })).filter((each) => each.isJudged);
  const firsts = judged.filter(({ unit }, n) => unit !== judged[n - 1]?.unit);
  const parts = firsts.map(({ unit, turn }, n) => (n ? `from turn ${turn + 1}, ${unit}` : unit));
  return parts.length ? `The last column is what was missed: ${parts.join("; ")}.` : "";
}

function costliest({ turn, text }) {
  const button = make(
    "button",
    { class: "link", onclick: () => goTo(() => turn - 1) },
    `turn ${turn}`,
  );
  return make("p", {}, "The costliest was ", button, ": ", withBlanks(text));
}

function practiseButton(seat) {
  const onclick = oneAtATime(() => startPractice("mistakes", { seat }));
  return make(
    "button",
    { class: "chip", onclick },
    `Practise mistakes: ${game.players[seat].name}`,
  );
}

function chart({ chances, turns }) {
  const step = (WIDTH - SCALE - MARGIN) / (chances.length - 1);
  const x = (turn) => SCALE + step * turn;
  const y = (chance) => HEIGHT - MARGIN - chance * (HEIGHT - 2 * MARGIN);
  const title = `${game.players[0].name}: the chance of winning after each turn`;
  const onclick = ({ offsetX, currentTarget }) => {
    const turn = Math.round(((offsetX * WIDTH) / currentTarget.clientWidth - SCALE) / step);
    goTo(() => turn);
  };
  const picture = shape(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": title,
      onclick,
    },
    shape("line", { class: "even", x1: SCALE, x2: WIDTH, y1: y(0.5), y2: y(0.5) }),
    game.at < chances.length &&
      shape("line", { class: "here", x1: x(game.at), x2: x(game.at), y1: 0, y2: HEIGHT }),
    shape("polyline", {
      class: "chance",
      points: chances.map((chance, turn) => `${x(turn)},${y(chance)}`).join(" "),
    }),
    chances.map(
      (chance, turn) =>
        turns[turn].isCostly &&
        shape("text", { class: "costly", x: x(turn), y: y(chance) + 4 }, "✕"),
    ),
    [0, 0.5, 1].map((chance) => shape("text", { x: 2, y: y(chance) + 3 }, `${100 * chance}%`)),
  );
  return [make("p", { class: "hint", "aria-hidden": true }, title), picture];
}

for (const by of MEASURES) $(`review-${by}`).addEventListener("click", () => choose(by));
$("review-stop").addEventListener("click", () => {
  $("review-stop").textContent = "Stopping…";
  running.get(measure)?.stop();
});

onChange(() => {
  const isVariation = game.branch !== null;
  for (const by of MEASURES) $(`review-${by}`).disabled = isVariation;
  const about = JSON.stringify([game.key, game.events, game.words, game.rules.digest]);
  if (isVariation ? reviewed.includes(game.key) : about === reviewed) return draw();
  reviewed = about;
  for (const asker of running.values()) asker.leave();
  running.clear();
  const by = latestMeasure.get(reviewed);
  if (found.get(reviewed, by)) return show(by);
  return game.isRecord && !isVariation ? choose("objective") : show(null);
});
