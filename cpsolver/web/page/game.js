// The game that is open, as the server last described it. Changes go one at a time, in order.

import { tell } from "./notices.js";
import { call, upload } from "./server.js";

export let game = null;

const listeners = [];
let queue = Promise.resolve();

/**
 * `listener(game, { before, run, isTyping, isOpened })`. `before` is null for another game. Only
 * this tab's own changes have a `run`, which the keys of one word or rack share. While the user
 * `isTyping`, their field must not be rewritten. `isOpened` is for what was pasted or dropped.
 */
export function onChange(listener) {
  listeners.push(listener);
}

/** After everything that was asked for before it. */
export function inTurn(step) {
  const result = queue.then(step);
  queue = result.catch(() => {});
  return result;
}

/** The same, for a step whose fault is told on the page. It then gives nothing. */
export const attempt = (step) => inTurn(step).catch(tell);

export const shownTurn = (view = game) => (view.at < view.turns ? view.at : null);

/** Whether the board, the turn or the rules are no longer those of an earlier view. */
export function hasMovedOn(before) {
  const turnOf = (view) =>
    view && JSON.stringify([view.tiles, view.at, view.rules.digest, view.practice?.isAsked]);
  return turnOf(game) !== turnOf(before);
}

export const request = (values) => ({
  arguments: values,
  revision: game.revision,
  at: shownTurn(),
});

function show(view, how = {}) {
  const before = game?.key === view.key ? game : null;
  game = view;
  if (location.hash !== `#${view.key}`) history.replaceState(null, "", `#${view.key}`);
  tell(...view.warnings);
  for (const listener of listeners) listener(view, { before, ...how });
  return view;
}

// These are for steps that are already in their turn.

const fetched = (at) => call(`games/${game.key}/show`, { at });

export async function lookAt(at) {
  return (at ?? game.turns) === game.at ? game : show(await fetched(at));
}

async function catchUp() {
  const view = await fetched(shownTurn());
  if (view.revision !== game.revision) show(view);
}

export async function catchingUp(reply) {
  try {
    return await reply;
  } catch (error) {
    if (error.isOutOfDate) await catchUp();
    throw error;
  }
}

/** Gives nothing if the server asks whether the user is sure, and they are not. */
export async function change(action, values = {}, how = {}) {
  const sent = (more) =>
    catchingUp(call(`games/${game.key}/do/${action}`, { ...request(values), ...more }));
  const view = await sent({ is_confirmed: Boolean(how.isConfirmed) }).catch((error) => {
    if (!error.isUnconfirmed) throw error;
    return confirm(error.message) && sent({ is_confirmed: true });
  });
  if (view) return show(view, { run: {}, ...how });
  show(game); // which puts back any field that was typed in
}

// And these wait for it.

export const act = (action, values, how) => attempt(() => change(action, values, how));
export const load = (path, values) => attempt(async () => show(await call(path, values)));
export const refresh = () => attempt(catchUp);

/** `turn` works out where to go from where the page then is. */
export const goTo = (turn) =>
  attempt(() => lookAt(Math.max(0, Math.min(game.turns, turn(game.at)))));

export function send(what, file, name) {
  const isOpened = what === "open";
  const sent = () => upload(`games/${game.key}/${what}/${game.revision}`, file, name);
  return attempt(async () => show(await catchingUp(sent()), { run: {}, isOpened }));
}
