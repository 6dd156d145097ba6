// Taking a turn: a listed play, a typed move, an exchange or a pass.

import { openDialog } from "./dialogs.js";
import { $, fill, isSingle, make, offerKeyboard, onSubmit, signed } from "./dom.js";
import { attempt, change, game, onChange } from "./game.js";
import { say } from "./notices.js";
import { tileFace, tileName, written } from "./tiles.js";

/** A turn that waited behind another is dropped: it was meant for the position before that. */
async function take(values) {
  const { key, at } = game;
  const view = await attempt(() => game.key === key && game.at === at && change("turn", values));
  if (view?.turns) {
    const { player, move, points } = view.events.findLast((event) => event.isTurn);
    const next = view.result || `${view.players[view.mover].name} to play.`;
    say([`${player}: ${move}, ${signed(points)}.`, next, ...view.warnings].join(" "));
  }
  return view;
}

/** The keyboard goes to what comes next: the tiles that were drawn, or another player's word. */
export async function takeTurn(play) {
  const view = await take({ move: play.move, is_typed: false });
  if (!view || view.practice?.best) return;
  const isToDraw = view.players[view.mover].tiles.length && !view.practice && !view.isOver;
  offerKeyboard($(isToDraw ? "rack" : "keys"));
}

function askForExchange() {
  const chosen = () => [...$("exchange-tiles").querySelectorAll("[aria-pressed=true]")];
  const choose = ({ currentTarget: button }) => {
    button.ariaPressed = button.classList.toggle("new");
    $("exchanged").value = chosen()
      .map((each) => each.value)
      .join("");
  };
  const button = (tile) =>
    make(
      "button",
      {
        type: "button",
        class: "tile",
        value: written(tile.letter),
        "aria-label": tileName(tile),
        "aria-pressed": false,
        onclick: choose,
      },
      tileFace(tile),
    );
  fill($("exchange-tiles"), game.players[game.viewer].tiles.map(button));
  $("exchanged").value = "";
  openDialog("exchange");
}

$("pass").addEventListener("click", (event) => isSingle(event) && take({ move: "-" }));
$("exchange-button").addEventListener("click", askForExchange);
onSubmit(
  $("move-form"),
  async () => (await take({ move: $("move").value })) && $("move-form").reset(),
);
onSubmit($("exchange-form"), async () => {
  const tiles = $("exchanged").value.trim();
  if (tiles && (await take({ move: `-${tiles}` }))) $("exchange-dialog").close();
});
onChange(({ isOver, practice }) => {
  const isExercise = Boolean(practice) && practice.kind !== "match";
  $("move-form").hidden = isOver || (isExercise && !practice.isAsked);
  $("exchange-button").hidden = practice?.question.exchanges === false;
  $("pass").hidden = isExercise;
});
