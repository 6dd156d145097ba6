// A game's title, rules, board and word list; and the page's colours.

import { Asker } from "./asker.js";
import { openDialog } from "./dialogs.js";
import { $, enable, fillOptions, onPress } from "./dom.js";
import { onFileChosen } from "./files.js";
import { act, game, load, onChange, send } from "./game.js";
import { tell } from "./notices.js";

let ruleSets = [];

export function offerRules(pairs) {
  ruleSets = pairs;
  fillOptions($("new-rules"), pairs, "");
}

function draw() {
  const { rules, words } = game;
  $("title").value = game.title;
  $("title").placeholder = game.label;
  fillOptions(
    $("rules"),
    rules.key ? ruleSets : [["", "as the game's file says"], ...ruleSets],
    rules.key ?? "",
  );
  $("layout").value = rules.layout.join("\n");
  drawTurnsLeft(game.lastTurns);
  fillOptions($("word-list"), words.lists, words.key);
  enable($("remove-list"), words.isAdded);
  $("empty-bag").checked = game.emptyBag;
}

/** This is asked only once the bag is empty, under rules that then count the turns. */
function drawTurnsLeft(lastTurns) {
  for (const part of document.querySelectorAll(".last-turns")) part.hidden = !lastTurns;
  const counts = Array.from({ length: lastTurns?.most ?? 0 }, (_, n) => String(n + 1));
  const named = counts.map((n) => [n, n === "1" ? "1: this turn is the last" : n]);
  fillOptions($("turns-left"), [["", "not known"], ...named], String(lastTurns?.left || ""));
}

/** A change that is refused puts its field back. */
function onSetting(id, action, values) {
  $(id).addEventListener("change", ({ target }) => act(action, values(target)).then(draw));
}

/** An English list that is chosen under another language's rules was seldom meant for those. */
async function offerEnglish(view) {
  if (!view || view.practice) return;
  const { key } = (await new Asker().ask("english_rules", {}).catch(tell)) ?? {};
  const name = new Map(ruleSets).get(key);
  if (key && confirm(`That is an English list. Go back to the ${name} rules too?`))
    await act("rules", { key, keeps_list: true });
}

function paint() {
  document.documentElement.style.colorScheme = $("theme").value;
}

onSetting("title", "title", ({ value }) => ({ title: value }));
onSetting("rules", "rules", ({ value }) => ({ key: value }));
onSetting("turns-left", "turns_left", ({ value }) => ({ turns: Number(value) || null }));
// A layout that is refused stays in its field, since it took long to type.
$("layout").addEventListener("change", ({ target }) => act("layout", { text: target.value }));
$("word-list").addEventListener("change", ({ target }) =>
  act("word_list", { key: target.value }).then(offerEnglish).then(draw),
);
onSetting("empty-bag", "empty_bag", ({ checked }) => ({ is_empty: checked }));
onFileChosen($("add-list"), $("list-file"), (file, name) =>
  send("add-list", file, name).then(offerEnglish),
);
onPress($("remove-list"), () => {
  const name = $("word-list").selectedOptions[0].text;
  if (confirm(`Remove “${name}” for good?`)) load(`games/${game.key}/remove-list`);
});
$("clear-board").addEventListener(
  "click",
  async () => (await act("erase")) && $("settings-dialog").close(),
);
$("settings-button").addEventListener("click", () => {
  draw();
  openDialog("settings");
});
onChange(() => $("settings-dialog").open && draw());

$("theme").value = localStorage.getItem("theme") ?? "light dark";
$("theme").addEventListener("change", () => {
  localStorage.setItem("theme", $("theme").value);
  paint();
});
paint();
