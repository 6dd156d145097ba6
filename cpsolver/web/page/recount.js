// Checking a score sheet against the board.

import { Asker } from "./asker.js";
import { openDialog } from "./dialogs.js";
import { $, fill, make, oneAtATime, onSubmit, tableRows } from "./dom.js";
import { openText } from "./files.js";
import { onChange } from "./game.js";
import { tell } from "./notices.js";
import { withBlanks } from "./tiles.js";

const HEADINGS = ["Turn", "Player", "Play", "Score", ""];

const asker = new Asker();
let found = null;

async function recount() {
  show(null);
  tell();
  fill($("recount"), "Searching…");
  $("recount-stop").hidden = false;
  show(await asker.ask("recount", { sheet: $("sheet").value }).catch(tell));
}

function show(answer) {
  found = answer;
  $("recount-stop").hidden = true;
  $("recount-open").hidden = !answer?.gcg;
  const rows = answer?.rows.map((row) => row.with(2, withBlanks(row[2]))) ?? [];
  fill(
    $("recount"),
    answer?.verdict.map((line) => make("p", {}, line)),
    rows.length > 0 &&
      make(
        "div",
        { class: "scrolls" },
        make("table", { class: "sheet" }, tableRows(HEADINGS, rows)),
      ),
  );
}

async function openGame() {
  if (await openText(found.gcg, "the recount")) $("recount-dialog").close();
}

$("recount-button").addEventListener("click", () => openDialog("recount"));
onSubmit($("recount-form"), recount);
$("recount-stop").addEventListener("click", () => asker.stop());
$("recount-open").addEventListener("click", oneAtATime(openGame));

onChange(({ tiles, cgp, turns, isOver }, { before }) => {
  $("recount-button").hidden = !tiles.length || (turns > 0 && !isOver);
  if (cgp === before?.cgp) return;
  asker.leave();
  show(null);
});
