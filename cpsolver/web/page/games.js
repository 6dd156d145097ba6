// The games that are kept: listing, starting and deleting them.

import { openDialog } from "./dialogs.js";
import { $, fill, make, onSubmit } from "./dom.js";
import { game, load, onChange } from "./game.js";
import { tell } from "./notices.js";
import { call } from "./server.js";
import { setMode } from "./keys.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The one in the address, or else the last that was played, or else a new one. */
export async function openFirst() {
  const { games } = await call("games");
  const keys = games.map(({ key }) => key);
  const wanted = keys.includes(location.hash.slice(1)) ? location.hash.slice(1) : keys[0];
  if (wanted && (await load(`games/${wanted}/show`))) return;
  const fault = wanted && $("notice-text").textContent;
  if ((await load("games/new", { names: ["", ""] })) && fault) tell(fault);
}

function listed({ key, label, state, changed }) {
  const open = async () => (await load(`games/${key}/show`)) && $("games-dialog").close();
  const remove = async () => {
    if (!confirm(`Delete “${label}” for good?`)) return;
    await call(`games/${key}/delete`);
    if (key === game.key) await openFirst();
    await list();
  };
  return make(
    "li",
    {},
    make(
      "button",
      { class: "game", "aria-current": key === game.key, onclick: open },
      make("b", {}, label),
      make("span", { class: "hint" }, `${state} · ${DATE.format(1000 * changed)}`),
    ),
    make(
      "button",
      { class: "quiet", "aria-label": `Delete ${label}`, onclick: () => remove().catch(tell) },
      "Delete",
    ),
  );
}

async function list() {
  fill($("games"), (await call("games")).games.map(listed));
  $("games").querySelector("[aria-current=true]")?.focus();
}

$("games-button").addEventListener("click", () => {
  openDialog("games");
  list().catch(tell);
});

$("new-button").addEventListener("click", () => {
  $("new-rules").value = game.rules.key;
  openDialog("new");
});

onSubmit($("new-form"), async ({ submitter }) => {
  const names = new FormData($("new-form"))
    .getAll("name")
    .filter((name, seat) => seat < 2 || name.trim());
  if (!(await load("games/new", { names, rules: $("new-rules").value || null, like: game.key })))
    return;
  $("new-dialog").close();
  setMode(submitter.value);
  $("keys").focus({ preventScroll: true });
});

addEventListener("hashchange", () => openFirst().catch(tell));

onChange(({ label }) => {
  $("game-label").textContent = label;
  document.title = `${label} · cpsolver`;
});
