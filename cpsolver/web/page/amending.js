// Amending a turn of the game itself, with its challenge; and overtime.

import { openDialog } from "./dialogs.js";
import { $, fill, make, onSubmit } from "./dom.js";
import { act, game, onChange } from "./game.js";
import { tell } from "./notices.js";

/** The turn that is shown, or else the last. */
const chosenTurn = () => Math.min(game.at, game.turns - 1);

function pointsOf(kind, isWanted) {
  const events = game.events.filter((event) => event.kind === kind && isWanted(event));
  return events.reduce((sum, event) => sum + event.points, 0);
}

function askForAmendment() {
  const made = game.events.find((event) => event.isTurn && event.turn === chosenTurn());
  const follows = (event) => event.turn === made.turn + 1 && event.seat === made.seat;
  $("amend-heading").textContent = `Turn ${made.turn + 1}, ${made.player}`;
  $("amend-move").value = $("amend-move").defaultValue = made.move;
  $("amend-rack").value = made.trueRack;
  $("amend-bonus").value = pointsOf("challenge", follows) || "";
  $("amend-withdrawn").checked = game.events.some((e) => e.kind === "withdrawn" && follows(e));
  openDialog("amend");
}

function askForOvertime() {
  const field = ({ name }, seat) => {
    const value = -pointsOf("time", (event) => event.seat === seat) || "";
    const id = `penalty${seat + 1}`;
    return [
      make("label", { for: id }, name),
      make("input", { id, value, type: "number", min: 0, placeholder: 0 }),
    ];
  };
  fill($("penalties"), game.players.map(field));
  openDialog("overtime");
}

async function submit(action, values) {
  const view = await act(action, values);
  if (!view) return;
  $(`${action}-dialog`).close();
  tell(...view.warnings);
}

$("amend-button").addEventListener("click", askForAmendment);
$("overtime-button").addEventListener("click", askForOvertime);
onSubmit($("amend-form"), () => {
  const { value, defaultValue } = $("amend-move");
  return submit("amend", {
    turn: chosenTurn(),
    move: value === defaultValue ? "" : value,
    rack: $("amend-rack").value,
    is_withdrawn: $("amend-withdrawn").checked,
    bonus: Number($("amend-bonus").value),
  });
});
onSubmit($("overtime-form"), () => {
  const fields = [...$("penalties").querySelectorAll("input")];
  return submit("overtime", { penalties: fields.map((field) => Number(field.value)) });
});

onChange(({ branch }) => {
  $("amend-button").textContent = `Amend or challenge turn ${chosenTurn() + 1}`;
  $("amend-button").hidden = $("overtime-button").hidden = branch !== null;
});
