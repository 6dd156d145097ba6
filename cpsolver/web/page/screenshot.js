// A screenshot beside the board that was read from it, and its doubts. Only this tab has the picture.

import { markSquares, moveCursor, placeOf } from "./board.js";
import { $, counted, fill, make, oneAtATime, sentence } from "./dom.js";
import { act, game, load, onChange } from "./game.js";

const WIDTH = 800; // pixels of the canvas
const RACK_ROOM = 0.45; // how much of what lies below the board is shown, in board heights
const CLOSE_UP = 96; // pixels of the canvas for one square

// The game's `key`, the `picture`, and the board's `box` in it, in pixels. A later picture of a
// kept game has its `turnsAdded` or, while it has doubts, the name of the game that it `continues`.
let shown = null;

export async function showScreenshot(file, { key, boardInPicture, turnsAdded, continues }) {
  const picture = await createImageBitmap(file);
  const box = boardInPicture.map((share, n) => share * (n % 2 ? picture.height : picture.width));
  shown = { key, picture, box, turnsAdded, continues };
  draw();
}

const isSquare = (name) => name !== "rack" && name !== "rules";

function draw() {
  if (shown?.key !== game.key) shown = null;
  const doubts = Object.entries(game.doubts);
  const hadKeyboard = $("doubts").contains(document.activeElement);
  $("screenshot-card").hidden = !(shown || doubts.length);
  $("screenshot").hidden = $("screenshot-close").hidden = !shown;
  $("screenshot-text").textContent = about(shown ?? {}, doubts.length > 0);
  $("join").hidden = !shown?.continues || doubts.length > 0 || game.turns > 0;
  fill($("doubts"), doubts.map(doubtRow));
  markSquares("doubted", (name) => name in game.doubts);
  if (shown) drawPicture(doubts.map(([name]) => name).filter(isSquare));
  if (hadKeyboard) ($("doubts").querySelector("button") ?? $("ask-solve")).focus();
}

function about({ turnsAdded, continues }, hasDoubts) {
  const later = continues ? ` This looks like a later position of “${continues}”.` : "";
  if (hasDoubts) return `In doubt: choose the right reading, or type another there.${later}`;
  if (turnsAdded) return `This adds ${counted(turnsAdded, "turn")} to the game.`;
  return `Nothing is in doubt.${later || " You can compare the picture with the board."}`;
}

function doubtRow([name, readings]) {
  const point = () => isSquare(name) && moveCursor(placeOf(name));
  const choice = ([reading, text], n) =>
    make(
      "button",
      {
        class: n ? "" : "primary",
        onclick: () => act("settle", { name, reading }),
        onfocus: point,
      },
      text,
    );
  const row = { class: "row", role: "group", "aria-label": `${name}, in doubt` };
  const seen = shown && isSquare(name) && closeUp(name);
  return make("div", row, seen, make("b", {}, sentence(name)), readings.map(choice));
}

/** A square's left, top, width and height in the picture. */
function placeInPicture(square) {
  const [{ row, column }, [left, top, right, bottom]] = [placeOf(square), shown.box];
  const width = (right - left) / game.rules.columns.length;
  const height = (bottom - top) / game.rules.rows.length;
  return [left + column * width, top + row * height, width, height];
}

function closeUp(square) {
  const canvas = make("canvas", { width: CLOSE_UP, height: CLOSE_UP, "aria-hidden": true });
  const whole = [0, 0, CLOSE_UP, CLOSE_UP];
  canvas.getContext("2d").drawImage(shown.picture, ...placeInPicture(square), ...whole);
  return canvas;
}

function drawPicture(squares) {
  const [canvas, { picture }, [left, top, right, bottom]] = [$("screenshot"), shown, shown.box];
  const scale = WIDTH / (right - left);
  const lowest = Math.min(picture.height, bottom + RACK_ROOM * (bottom - top));
  Object.assign(canvas, { width: WIDTH, height: scale * (lowest - top) });
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.setTransform(scale, 0, 0, scale, -scale * left, -scale * top);
  pen.drawImage(picture, 0, 0);
  for (const [strokeStyle, pixels] of Object.entries({ white: 16, "#d1150a": 8 })) {
    Object.assign(pen, { strokeStyle, lineWidth: pixels / scale });
    for (const square of squares) pen.strokeRect(...placeInPicture(square));
  }
}

$("screenshot-close").addEventListener("click", () => {
  shown = null;
  draw();
  $("ask-solve").focus();
});

$("join").addEventListener(
  "click",
  oneAtATime(() => load(`games/${game.key}/join`)),
);

onChange((_, { isOpened }) => {
  if (isOpened) shown = null;
  draw();
});
