// The board's keys, clicks and buttons.

import { cursor, cursorSquare, moveCursor, onCursor, placeOf } from "./board.js";
import { $, fill, make, offerKeyboard, onKeys } from "./dom.js";
import { attempt, change, game, onChange } from "./game.js";
import { say } from "./notices.js";
import {
  backspace,
  endRun,
  enter,
  erase,
  escape,
  holdsTile,
  isPlaying,
  turn,
  type,
} from "./typing.js";

const field = $("keys"); // it only catches text, so that accents and phones work
let lastField = field;
let clicked = null; // the square that another click turns on

const inOrder = (step) => () => attempt(step);
const moving = (to) => inOrder(() => (endRun(), moveCursor(to())));

export function setMode(mode) {
  $(`mode-${mode}`).checked = true;
  localStorage.setItem(`mode of ${game.key}`, mode);
  endRun();
}

/** A rack's tile, without calling up a phone's keyboard. A blank waits for its letter. */
export function layTile(letter) {
  if (letter === "?") return press(field, "?");
  offerKeyboard(field);
  return attempt(() => type(`[${letter}]`));
}

function takeText({ isComposing }) {
  if (isComposing) return;
  for (const keys of field.value.match(/ |[^ ]+/g) ?? [])
    attempt(keys === " " ? turn : () => type(keys));
  field.value = "";
}

function press(target, text) {
  target.focus({ preventScroll: true });
  target.setRangeText(text, target.selectionStart, target.selectionEnd, "end");
  target.dispatchEvent(new Event("input"));
}

function click(square) {
  const turns = square === clicked;
  endRun();
  moveCursor({ ...placeOf(square), down: cursor.down !== turns });
  clicked = square;
}

field.addEventListener("input", takeText);
field.addEventListener("compositionend", takeText);
field.addEventListener("blur", () => (clicked = null));
onKeys(field, {
  ArrowUp: moving(() => ({ row: cursor.row - 1 })),
  ArrowDown: moving(() => ({ row: cursor.row + 1 })),
  ArrowLeft: moving(() => ({ column: cursor.column - 1 })),
  ArrowRight: moving(() => ({ column: cursor.column + 1 })),
  Home: moving(() => (cursor.down ? { row: 0 } : { column: 0 })),
  End: moving(() => (cursor.down ? { row: Infinity } : { column: Infinity })),
  Backspace: inOrder(backspace),
  Delete: inOrder(erase),
  Escape: inOrder(escape),
  // In setting up, the rack's first key may come before the board's last is answered.
  Enter: () => (isPlaying() || $("rack").focus(), attempt(() => enter() || $("rack").focus())),
});

// Pressing on these must not take the keyboard from the field that has it.
for (const id of ["board", "odd-letters"])
  $(id).addEventListener("mousedown", (event) => event.preventDefault());

$("board").addEventListener("click", ({ target }) => {
  const square = target.closest("[data-square]")?.dataset.square;
  if (!square) return;
  if (game.practice)
    offerKeyboard(field); // on a phone, the rack's tiles are tapped
  else field.focus({ preventScroll: true });
  attempt(() => click(square));
});
$("direction").addEventListener("click", () => {
  if (!game.practice) return press(field, " ");
  offerKeyboard(field);
  return attempt(turn);
});
$("rub-out").addEventListener("click", inOrder(backspace));
$("play-typed").addEventListener("click", inOrder(enter));
$("blank").addEventListener("click", () =>
  attempt(() =>
    !isPlaying() && holdsTile()
      ? change("flip", { square: cursorSquare() }, { isTyping: true })
      : press(field, "?"),
  ),
);
for (const mode of ["set-up", "play"])
  $(`mode-${mode}`).addEventListener(
    "change",
    inOrder(() => setMode(mode)),
  );
for (const each of [field, $("rack")]) each.addEventListener("focus", () => (lastField = each));

onCursor(() => {
  const direction = cursor.down ? "Down" : "Across";
  if (document.activeElement === field && !$("direction").textContent.includes(direction))
    say(direction);
  $("direction").textContent = `${direction} ${cursor.down ? "↓" : "→"}`;
  clicked = null;
});

onChange(({ key, turns, rules, practice }, { before }) => {
  if (turns > (before?.turns ?? 0) || (practice && !before)) setMode("play");
  else if (!before) setMode(localStorage.getItem(`mode of ${key}`) ?? "set-up");
  if (rules.digest === before?.rules.digest) return;
  const button = (letter) =>
    make("button", { onclick: () => press(lastField, `[${letter}]`) }, letter);
  fill($("odd-letters"), rules.oddLetters.map(button));
});
