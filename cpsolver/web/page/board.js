// Drawing the board: its squares, its tiles, the cursor and whatever is previewed.

import { $, fill, make } from "./dom.js";
import { game, onChange } from "./game.js";
import { tileFace, tileName } from "./tiles.js";

export const cursor = { row: 0, column: 0, down: false };

const squares = new Map();
const cursorListeners = [];
// The first of these that has a play is shown.
const previews = { pointed: null, typed: null, chosen: null, recorded: null, best: null };
let drawnRules = "";

export const cursorSquare = () => game.rules.columns[cursor.column] + game.rules.rows[cursor.row];
export const onCursor = (listener) => cursorListeners.push(listener);

/** `plays` are laid one after another, and numbered if there are several. */
export function preview(layer, plays) {
  if (previews[layer] === plays) return;
  previews[layer] = plays;
  drawTiles();
}

/** The listeners of a control that previews these plays while it is pointed at. */
export function previewing(plays) {
  const [show, hide] = [() => preview("pointed", plays), () => preview("pointed", null)];
  return { onpointerenter: show, onfocus: show, onpointerleave: hide, onblur: hide };
}

export function moveCursor(to) {
  const { rows, columns } = game.rules;
  Object.assign(cursor, to);
  cursor.row = Math.max(0, Math.min(rows.length - 1, cursor.row));
  cursor.column = Math.max(0, Math.min(columns.length - 1, cursor.column));
  for (const old of $("board").querySelectorAll(".cursor, .current"))
    old.classList.remove("cursor", "current");
  const { element } = squares.get(cursorSquare());
  element.classList.add("cursor");
  element.parentElement.firstChild.classList.add("current");
  $("board").firstChild.children[cursor.column + 1].classList.add("current");
  $("board").classList.toggle("down", cursor.down);
  $("keys").setAttribute("aria-activedescendant", element.id);
  $("keys").style.left = `${(100 * (cursor.column + 1)) / (columns.length + 1)}%`;
  $("keys").style.top = `${(100 * (cursor.row + 0.6)) / (rows.length + 1)}%`;
  for (const listener of cursorListeners) listener();
}

export function placeOf(square) {
  const { row, column } = squares.get(square);
  return { row, column };
}

/** Gives a class to the squares whose names pass a test, and takes it from the others. */
export function markSquares(mark, isMarked) {
  for (const [name, { element }] of squares) element.classList.toggle(mark, isMarked(name));
}

function drawSquares({ rows, columns, layout, premiums, start }) {
  squares.clear();
  const label = (role, text) => make("div", { role, class: "label" }, text);
  const square = (row, column) => {
    const [name, mark] = [columns[column] + rows[row], layout[row][column]];
    const element = make("div", { id: `square-${name}`, role: "gridcell", class: "square" });
    Object.assign(element.dataset, { square: name, premium: mark });
    squares.set(name, { element, row, column, premium: premiums[mark], isStart: name === start });
    return element;
  };
  $("board").style.setProperty("--columns", columns.length);
  fill(
    $("board"),
    make(
      "div",
      { role: "row" },
      label("gridcell", ""),
      columns.map((each) => label("columnheader", each)),
    ),
    rows.map((each, row) =>
      make(
        "div",
        { role: "row" },
        label("rowheader", each),
        columns.map((_, column) => square(row, column)),
      ),
    ),
  );
}

function drawTiles() {
  const tiles = new Map(
    game.tiles.map((tile) => [tile.square, { ...tile, isLast: game.last.includes(tile.square) }]),
  );
  const plays = Object.values(previews).find(Boolean) ?? [];
  plays.forEach((play, turn) => {
    const shown = { isNew: true, number: plays.length > 1 ? turn + 1 : 0, isReply: play.isReply };
    for (const tile of play.tiles) tiles.set(tile.square, { ...tile, ...shown });
  });
  for (const [name, square] of squares) {
    const tile = tiles.get(name);
    const drawn = JSON.stringify(tile ?? null);
    if (square.drawn === drawn) continue;
    square.drawn = drawn;
    square.element.ariaLabel = `${name}, ${tile ? tileLabel(tile) : emptyLabel(square)}`;
    fill(square.element, tile ? tileOn(tile) : premiumOn(square));
  }
}

function tileLabel(tile) {
  return tileName(tile) + (tile.isNew ? ", not yet played" : tile.isLast ? ", just played" : "");
}

function emptyLabel({ premium, isStart }) {
  return ["empty", premium?.name, isStart && "the start"].filter(Boolean).join(", ");
}

function tileOn(tile) {
  const kinds = {
    blank: tile.blank,
    last: tile.isLast,
    new: tile.isNew,
    reply: tile.isReply,
  };
  const classes = ["tile", ...Object.keys(kinds).filter((kind) => kinds[kind])].join(" ");
  const number = tile.number > 0 && make("span", { class: "turn" }, String(tile.number));
  return make("span", { class: classes }, tileFace(tile), number);
}

function premiumOn({ premium, isStart }) {
  if (isStart) return make("span", { class: "premium start" }, "★");
  return premium && make("span", { class: "premium" }, premium.short);
}

onChange((_, { before }) => {
  const isNewBoard = game.rules.digest !== drawnRules;
  document.querySelector("main").hidden = false;
  if (isNewBoard) drawSquares(game.rules);
  drawnRules = game.rules.digest;
  if (isNewBoard || !before) moveCursor({ ...placeOf(game.rules.start), down: false });
  if (game.cgp !== before?.cgp) for (const layer in previews) previews[layer] = null;
  drawTiles();
});
