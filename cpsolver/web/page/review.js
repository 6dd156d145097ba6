// The review of the game: asking for it, and its chart and summary.

import { Asker } from "./asker.js";
import { $, fill, make, sentence, shape } from "./dom.js";
import { game, goTo, onChange } from "./game.js";

const MEASURES = ["objective", "win"];
const [WIDTH, HEIGHT, MARGIN, SCALE] = [300, 84, 10, 34];

const asker = new Asker();
const listeners = [];
let review = null;
let reviewed = ""; // the turns and words that it is of

export const onReview = (listener) => listeners.push(listener);

export const reviewOf = (turn) => (game.branch === null ? review?.turns[turn] : undefined);

async function ask(by) {
  for (const each of MEASURES) $(`review-${each}`).ariaPressed = each === by;
  $("review-progress").removeAttribute("value");
  $("review-running").hidden = false;
  const hear = ({ progress, delay }) => {
    if (progress)
      Object.assign($("review-progress"), { max: progress.total, value: progress.done });
    if (delay) fill($("review"), make("p", { class: "hint" }, `${sentence(delay)}.`));
  };
  try {
    const answer = await asker.ask("review", { by }, hear);
    if (answer) settle(answer);
  } catch (error) {
    settle(null);
    fill($("review"), make("p", { class: "fault", role: "alert" }, error.message));
  }
}

function settle(answer) {
  review = answer;
  $("review-running").hidden = true;
  if (!answer) for (const each of MEASURES) $(`review-${each}`).ariaPressed = false;
  draw();
  for (const listener of listeners) listener();
}

function draw() {
  if (!review || game.branch !== null) return fill($("review"));
  const summary = review.story.map((line) => make("p", {}, line));
  return fill(
    $("review"),
    review.chances.length > 1 && chart(review),
    summary,
    make("p", { class: "hint" }, review.method),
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

for (const by of MEASURES) $(`review-${by}`).addEventListener("click", () => ask(by));
$("review-stop").addEventListener("click", () => asker.stop());

onChange(() => {
  const isVariation = game.branch !== null;
  for (const by of MEASURES) $(`review-${by}`).disabled = isVariation;
  const about = JSON.stringify([game.key, game.events, game.words, game.rules.digest]);
  if (isVariation ? !reviewed.includes(game.key) : about !== reviewed) {
    reviewed = about;
    asker.leave();
    settle(null);
    if (game.isRecord && !isVariation) ask("objective");
  }
  draw();
});
