// What is asked about the position, as the fields have it.

import { clauses } from "./conditions.js";
import { $, fill, make } from "./dom.js";
import { game, onChange } from "./game.js";

const FIELDS = ["objective1", "objective2", "require"];
const presets = [...$("presets").children];

/** An exercise has a question of its own. */
export function question() {
  if (game.practice) return { require: [], ...game.practice.question };
  const options = [...$("options").querySelectorAll("input")].map((box) => [box.name, box.checked]);
  return {
    objectives: [$("objective1").value, $("objective2").value],
    require: clauses(), // apart, so that a conflict can name those at fault
    ...Object.fromEntries(options),
  };
}

export const onQuestion = (listener) => $("question-card").addEventListener("input", listener);

/** Beside the field that is at fault, if any is. */
export function showFault({ field, message } = {}) {
  for (const id of FIELDS) {
    $(id).ariaInvalid = id === field;
    $(`${id}-fault`).textContent = id === field ? message : "";
  }
  if (field === "objective2") $("more-options").open = true;
}

export function showTerms(terms) {
  fill(
    $("terms"),
    terms.flatMap(([usage, meaning]) => [make("dt", {}, usage), make("dd", {}, meaning)]),
  );
}

function draw() {
  for (const preset of presets) preset.ariaPressed = preset.value === $("objective1").value.trim();
}

for (const id of FIELDS)
  Object.assign($(id), { autocomplete: "off", autocapitalize: "none", spellcheck: false });
for (const preset of presets) {
  preset.title = preset.value;
  preset.addEventListener("click", () => {
    $("objective1").value = preset.value;
    $("objective1").dispatchEvent(new Event("input", { bubbles: true }));
  });
}
$("objective1").value = localStorage.getItem("objective") ?? "score";
$("objective1").addEventListener("input", () => {
  localStorage.setItem("objective", $("objective1").value);
  draw();
});
// Under rules with no leave values, + Leave gives way to Score, and comes back with other rules.
onChange(({ rules }, { before }) => {
  for (const preset of presets)
    preset.disabled = preset.value.includes("leave") && !rules.hasLeaves;
  if (rules.hasLeaves !== before?.rules.hasLeaves) {
    const wanted = localStorage.getItem("objective") ?? "score";
    const cannotServe = !rules.hasLeaves && /\bleave\b/.test(wanted);
    if (cannotServe || $("objective1").value === "score")
      $("objective1").value = cannotServe ? "score" : wanted;
  }
  draw();
});
