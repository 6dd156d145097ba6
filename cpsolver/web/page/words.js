// Looking words up, and banning and allowing them.

import { Asker } from "./asker.js";
import { $, fill, isSingle, make, offerKeyboard } from "./dom.js";
import { act, onChange } from "./game.js";

const asker = new Asker();

async function ruleOn(word, isAllowed) {
  await act("rule_on", { word, is_allowed: isAllowed });
  offerKeyboard($("word"));
}

async function lookUp() {
  const text = $("word").value.trim();
  asker.leave();
  if (!text) return fill($("entry"));
  try {
    const answer = await asker.ask("words", { text, is_anagram: $("anagram").checked });
    if (answer) fill($("entry"), answer.entry ? entry(answer.entry) : found(answer));
  } catch (error) {
    fill($("entry"), make("p", { class: "fault" }, error.message));
  }
}

function entry({ word, valid, front, back }) {
  const hooks = (name, letters) =>
    make("p", {}, make("span", { class: "hint" }, `${name} `), letters.join(" ") || "none");
  const ruling = make(
    "button",
    { class: "chip", onclick: (event) => isSingle(event) && ruleOn(word, !valid) },
    valid ? "Ban it" : "Allow it",
  );
  return [
    make(
      "div",
      { class: "row" },
      make(
        "p",
        { class: "gap" },
        make("b", {}, `${valid ? "✓" : "✕"} ${word}`),
        valid ? " is a word." : " is not a word.",
      ),
      ruling,
    ),
    hooks("Hooks in front:", front),
    hooks("Hooks behind:", back),
  ];
}

function found({ found: words, total }) {
  const count =
    total > words.length ? `The first ${words.length} of ${total} words` : `Words: ${total}`;
  return [
    make("p", { class: "hint" }, count),
    total > 0 && make("p", { class: "found", tabindex: 0 }, words.join(" ")),
  ];
}

function ruling(word, state) {
  const label = `${word} is ${state}. Leave it to the list`;
  const onclick = (event) => isSingle(event) && ruleOn(word, null);
  return make("button", { class: "chip", "aria-label": label, onclick }, `${word} ${state} ✕`);
}

$("word").addEventListener("input", lookUp);
$("anagram").addEventListener("change", lookUp);

onChange(({ words, rules }, { before }) => {
  if (
    JSON.stringify([words, rules.digest]) === JSON.stringify([before?.words, before?.rules.digest])
  )
    return;
  fill(
    $("rulings"),
    words.ban.map((word) => ruling(word, "banned")),
    words.allow.map((word) => ruling(word, "allowed")),
  );
  $("list-name").textContent =
    `Rules: ${rules.name}. Words: ${new Map(words.lists).get(words.key) ?? "a list that is gone"}.`;
  lookUp();
});
