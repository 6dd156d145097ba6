// Clicks that become conditions. The field's text is all there is to them, so it can be edited.

import { cursorSquare, markSquares, onCursor } from "./board.js";
import { $, enable, onKeys, onPress } from "./dom.js";
import { game, hasMovedOn, onChange } from "./game.js";

const field = $("require");
const listeners = [];
const WISHES = { use: (letter) => `uses('${letter}')`, keep: (letter) => `kept('${letter}')` };

const through = (square) => `through('${square}')`;
const has = (clause) => clauses().includes(clause);

export const onConditions = (listener) => listeners.push(listener);
export const wishFor = (letter) => Object.keys(WISHES).find((wish) => has(WISHES[wish](letter)));

/** From neither, to using the tile, to keeping it. */
export function nextWish(letter) {
  const [use, keep] = [WISHES.use(letter), WISHES.keep(letter)];
  const others = clauses().filter((clause) => clause !== use && clause !== keep);
  write([...others, ...(has(keep) ? [] : [has(use) ? keep : use])]);
}

/** The parts that `and` joins. With an `or` outside brackets, the whole is one part. */
export function clauses() {
  const parts = [""];
  let [depth, hasOr] = [0, false];
  for (const piece of field.value.split(/([()]|\band\b|\bor\b)/)) {
    depth += (piece === "(") - (piece === ")");
    hasOr ||= piece === "or" && depth === 0;
    if (piece === "and" && depth === 0) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return hasOr ? [`(${field.value.trim()})`] : parts.map((part) => part.trim()).filter(Boolean);
}

function toggle(clause) {
  write(has(clause) ? clauses().filter((each) => each !== clause) : [...clauses(), clause]);
}

function write(parts) {
  field.value = parts.join(" and ");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function draw() {
  const now = new Set(clauses());
  $("through").textContent = `Through ${cursorSquare()}`;
  $("through").ariaPressed = now.has(through(cursorSquare()));
  $("bingo").ariaPressed = now.has("bingo");
  enable($("no-conditions"), now.size > 0);
  markSquares("required", (square) => now.has(through(square)));
}

field.addEventListener("input", () => [draw, ...listeners].forEach((listener) => listener()));
$("through").addEventListener("click", () => toggle(through(cursorSquare())));
$("bingo").addEventListener("click", () => toggle("bingo"));
onPress($("no-conditions"), () => write([]));
onCursor(draw);

$("board").addEventListener("contextmenu", (event) => {
  const square = event.target.closest("[data-square]")?.dataset.square;
  if (!square) return;
  event.preventDefault();
  toggle(through(square));
});

onKeys(field, { Enter: () => {} }); // it is a text area only so that it can grow

// Conditions are about one rack on one board.
onChange((_, { before, isTyping, isOpened }) => {
  if (isOpened || (hasMovedOn(before) && !isTyping)) field.value = "";
  const letters = (view) => view?.players[view.mover].tiles.map(({ letter }) => letter) ?? [];
  const gone = letters(before).filter((letter) => !letters(game).includes(letter));
  const stale = gone.flatMap((letter) => [WISHES.use(letter), WISHES.keep(letter)]);
  if (stale.some(has))
    field.value = clauses()
      .filter((each) => !stale.includes(each))
      .join(" and ");
  draw();
});
