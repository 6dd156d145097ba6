// A run of keys from one square. The server says which tiles they come to.
// All of this happens in turn, so no key can overtake another.

import { cursor, cursorSquare, moveCursor, placeOf, preview } from "./board.js";
import { $ } from "./dom.js";
import { attempt, catchingUp, change, game, hasMovedOn, onChange, request } from "./game.js";
import { tell } from "./notices.js";
import { call } from "./server.js";
import { showTyped } from "./status.js";
import { takeTurn } from "./turn.js";

let run = null; // its `square`, its `text` and the server's last `reply`

export const isPlaying = () => $("mode-play").checked;
export const holdsTile = () => game.tiles.some((tile) => tile.square === cursorSquare());

export function endRun() {
  run = null;
  showPlay(null);
}

export function type(keys) {
  run ??= { square: cursorSquare(), text: "" };
  return retype(run.text + keys);
}

export function backspace() {
  if (run?.text) return retype(run.reply.shorter);
  const [axis, isSettingUp] = [cursor.down ? "row" : "column", !isPlaying()];
  if (!(isSettingUp && holdsTile())) moveCursor({ [axis]: cursor[axis] - 1 });
  return erase();
}

export async function erase() {
  endRun();
  if (!isPlaying() && holdsTile())
    await change("erase", { square: cursorSquare() }, { isTyping: true });
}

/** A play that is being typed swings round its first tile. */
export async function turn() {
  if (!isPlaying()) endRun();
  moveCursor({ down: !cursor.down });
  if (run) await retype(run.text);
}

export function escape() {
  if (run && isPlaying()) moveCursor(placeOf(run.square));
  endRun();
}

/** Gives whether there was a play to make. */
export function enter() {
  const { play, fault } = (isPlaying() && run?.reply) || {};
  if (run?.text && fault) tell(fault);
  else if (play) takeTurn(play);
  else endRun();
  return Boolean(run);
}

async function retype(text) {
  const own = run;
  const values = { square: own.square, down: cursor.down, text };
  if (isPlaying()) {
    own.reply = await catchingUp(call(`games/${game.key}/typed`, request(values)));
    tell();
    showPlay(own.reply.tiles.length ? own.reply : null);
  } else {
    const how = { isTyping: true, run: own };
    const view = await change("write", { ...values, was: own.text }, how);
    if (!view) return endRun();
    own.reply = view.typed;
  }
  own.text = text;
  moveCursor(placeOf(own.reply.cursor));
}

function showPlay(typed) {
  preview("typed", typed && [typed]);
  showTyped(typed);
}

onChange((_, { before, run: cause }) => {
  if (!run || cause === run) return;
  if (hasMovedOn(before)) endRun();
  else if (isPlaying()) attempt(() => run && retype(run.text)); // with another rack or list
});
