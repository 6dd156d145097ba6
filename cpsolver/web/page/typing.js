// Typing on the board. The field holds a run of keys, and the server says which tiles they are.

import { Asker } from "./asker.js";
import { cursor, cursorSquare, moveCursor, onCursor, placeOf, preview } from "./board.js";
import { $, fill, make, onKeys } from "./dom.js";
import { change, game, inTurn, onChange } from "./game.js";
import { say, tell } from "./notices.js";
import { showTyped } from "./status.js";
import { takeTurn } from "./turn.js";

const keys = $("keys");
const asker = new Asker();
let run = { text: "" }; // with its `square`, once a key has been dealt with
let lastField = keys;

const isPlaying = () => $("mode-play").checked;
const holdsTile = () => game.tiles.some((tile) => tile.square === cursorSquare());

export function setMode(mode) {
  $(`mode-${mode}`).checked = true;
  afterRun();
}

/** Ends the run at once, and takes the step when its keys have been dealt with. */
function afterRun(step = () => {}) {
  keys.value = "";
  run = { text: "" };
  return inTurn(() => {
    preview("typed", null);
    showTyped(null);
    return step();
  }).catch(tell);
}

function typed() {
  if (keys.value.includes(" ")) {
    keys.value = keys.value.replaceAll(" ", "");
    return turn();
  }
  const [own, text] = [run, keys.value];
  return inTurn(async () => {
    own.square ??= cursorSquare();
    try {
      const next = await (isPlaying() ? play(own, text) : write(own, text));
      if (next) moveCursor(placeOf(next));
      own.text = text;
    } catch (error) {
      if (own === run) keys.value = own.text;
      tell(error);
    }
  });
}

async function write(own, text) {
  const values = { square: own.square, down: cursor.down, text, was: own.text };
  return (await change("write", values, { isTyping: true, run: own })).cursor;
}

async function play(own, text) {
  const answer = await asker.ask("typed", { square: own.square, down: cursor.down, text });
  own.answer = answer?.tiles.length ? answer : null;
  preview("typed", own.answer && [answer]);
  showTyped(own.answer);
  tell();
  return answer?.cursor;
}

/** A play that is being typed swings round its first tile. */
function turn() {
  const swing = () => moveCursor({ down: !cursor.down });
  if (!(isPlaying() && keys.value)) return afterRun(swing);
  inTurn(swing);
  return typed();
}

function enter() {
  if (!isPlaying() || !keys.value) return afterRun(() => $("rack").focus());
  const own = run;
  return inTurn(() => own.answer).then((answer) => {
    if (answer?.fault) tell(answer.fault);
    else if (answer?.play) takeTurn(answer.play);
  });
}

function backspace() {
  if (keys.value) return false; // the field's own
  return afterRun(() => {
    const isAtEdge = cursor.down ? cursor.row === 0 : cursor.column === 0;
    if (isPlaying() || !(holdsTile() || isAtEdge)) step(cursor.down ? -1 : 0, cursor.down ? 0 : -1);
    return erase();
  });
}

const erase = () =>
  !isPlaying() && holdsTile() && change("erase", { square: cursorSquare() }, { isTyping: true });
const step = (rows, columns) =>
  moveCursor({ row: cursor.row + rows, column: cursor.column + columns });

function press(field, text) {
  field.focus();
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input"));
}

keys.addEventListener("input", typed);
onKeys(keys, {
  ArrowUp: () => afterRun(() => step(-1, 0)),
  ArrowDown: () => afterRun(() => step(1, 0)),
  ArrowLeft: () => afterRun(() => step(0, -1)),
  ArrowRight: () => afterRun(() => step(0, 1)),
  Home: () => afterRun(() => moveCursor(cursor.down ? { row: 0 } : { column: 0 })),
  End: () => afterRun(() => moveCursor(cursor.down ? { row: Infinity } : { column: Infinity })),
  Backspace: backspace,
  Delete: () => afterRun(erase),
  Enter: enter,
  Escape: () => {
    const own = run;
    afterRun(() => isPlaying() && own.square && moveCursor(placeOf(own.square)));
  },
});

// Pressing on these must not take the keyboard from the board.
for (const id of ["board", "odd-letters"])
  $(id).addEventListener("mousedown", (event) => event.preventDefault());

$("board").addEventListener("click", ({ target }) => {
  const square = target.closest("[data-square]")?.dataset.square;
  if (!square) return;
  const isTyping = document.activeElement === keys;
  afterRun(() =>
    moveCursor({
      ...placeOf(square),
      down: cursor.down !== (isTyping && square === cursorSquare()),
    }),
  );
  keys.focus({ preventScroll: true });
});

$("direction").addEventListener("click", () => (turn(), keys.focus()));
$("play-typed").addEventListener("click", enter);
$("blank").addEventListener("click", () => {
  if (isPlaying() || !holdsTile()) return press(keys, "?");
  return afterRun(() => change("flip", { square: cursorSquare() }));
});
for (const id of ["mode-set-up", "mode-play"]) $(id).addEventListener("change", () => afterRun());
for (const field of [keys, $("rack")]) field.addEventListener("focus", () => (lastField = field));

onCursor(() => {
  const direction = cursor.down ? "Down" : "Across";
  if (document.activeElement === keys && !$("direction").textContent.includes(direction))
    say(direction);
  $("direction").textContent = `${direction} ${cursor.down ? "↓" : "→"}`;
});

onChange((_, { before, isTyping }) => {
  if (!before) $(game.turns ? "mode-play" : "mode-set-up").checked = true;
  else if (game.turns > before.turns) $("mode-play").checked = true;
  const isSame = game.cgp === before?.cgp;
  if (!isSame && !(isTyping && !isPlaying())) {
    keys.value = "";
    run = { text: "" };
    showTyped(null);
  }
  if (game.rules.digest === before?.rules.digest) return;
  const button = (letter) =>
    make("button", { onclick: () => press(lastField, `[${letter}]`) }, letter);
  fill($("odd-letters"), game.rules.oddLetters.map(button));
});
