// The game that is open, as the server last described it. Changes go one at a time, in order.

import { tell } from "./notices.js";
import { call, upload } from "./server.js";

export let game = null;

const listeners = [];
let queue = Promise.resolve();
let earlier = [];
let later = [];

/** `listener(game, {before, isTyping})`. Typing must not have its own field rewritten. */
export function onChange(listener) {
  listeners.push(listener);
}

/** After everything that was asked for before it. */
export function inTurn(step) {
  const result = queue.then(step);
  queue = result.catch(() => {});
  return result;
}

export const shownTurn = () => (game.at < game.turns ? game.at : null);

function show(view, isTyping = false) {
  const before = game?.key === view.key ? game : null;
  if (!before) [earlier, later] = [[], []];
  game = view;
  history.replaceState(null, "", `#${view.key}`);
  tell(...view.warnings);
  for (const listener of listeners) listener(view, { before, isTyping });
  return view;
}

const here = () => ({ snapshot: game.snapshot, at: shownTurn() });
const fetched = (at) => call(`games/${game.key}/show`, { at });

async function sent(action, values) {
  const request = { arguments: values, revision: game.revision, at: shownTurn() };
  try {
    return await call(`games/${game.key}/do/${action}`, request);
  } catch (error) {
    if (error.isOutOfDate) await catchUp();
    throw error;
  }
}

async function catchUp() {
  const view = await fetched(shownTurn());
  if (view.revision === game.revision) return;
  [earlier, later] = [[], []];
  show(view);
}

function remember(view, run = {}) {
  const isSame = JSON.stringify(view.snapshot) === JSON.stringify(game.snapshot);
  if (view.key !== game.key || isSame) return view;
  if (run && run !== earlier.at(-1)?.run) earlier.push({ ...here(), run });
  later = [];
  return view;
}

/**
 * Only from within `inTurn`. Changes of one `run` are undone together, and those whose run is null
 * only with the change before them.
 */
export async function change(action, values = {}, { isTyping = false, run } = {}) {
  return show(remember(await sent(action, values), run), isTyping);
}

/** Gives the game, or nothing once the fault has been told. */
export const act = (action, values) => inTurn(() => change(action, values)).catch(tell);

export const load = (path, request) =>
  inTurn(async () => show(await call(path, request))).catch(tell);

export function send(what, file, name) {
  return inTurn(async () =>
    show(remember(await upload(`games/${game.key}/${what}`, file, name))),
  ).catch(tell);
}

export const refresh = () => inTurn(catchUp).catch(tell);

/** `turn` works out where to go from where the page then is. */
export function goTo(turn) {
  return inTurn(async () => {
    const at = Math.max(0, Math.min(game.turns, turn(game.at)));
    return at === game.at ? game : show(await fetched(at));
  }).catch(tell);
}

export const canUndo = () => earlier.length > 0 || game.turns > 0 || game.branch !== null;
export const canRedo = () => later.length > 0;

/** With nothing remembered, as after a reload, the last turn is taken back. */
export const undo = () => inTurn(() => canUndo() && travel(earlier, later)).catch(tell);
export const redo = () => inTurn(() => canRedo() && travel(later, earlier)).catch(tell);

async function travel(from, to) {
  const [left, there] = [here(), from.at(-1)];
  await (there ? sent("restore", there.snapshot) : sent("take_back", {}));
  from.pop();
  to.push(left);
  show(await fetched(there?.at ?? null));
}
