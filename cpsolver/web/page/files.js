// Positions and games coming in, by pasting, dropping or choosing; and going out.

import { openDialog } from "./dialogs.js";
import { $, make, onSubmit } from "./dom.js";
import { game, send, shownTurn } from "./game.js";
import { say, tell } from "./notices.js";
import { chooseBest } from "./plays.js";
import { showScreenshot } from "./screenshot.js";
import { call } from "./server.js";

/** From a paste or a drop. */
function openFrom(transfer) {
  const [file] = transfer.files;
  if (transfer.files.length > 1) return tell("open one file at a time");
  if ([...transfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory))
    return tell("that is a folder: open it, and drop one of its files");
  return file ? open(file, file.name) : openText(transfer.getData("text/plain"));
}

export const openText = (text, name = "what was pasted") => open(text, name);

async function open(content, name) {
  const view = await send("open", content, name);
  if (!view) return null;
  $("open-dialog").close();
  $("open-form").reset();
  tell(...view.warnings);
  if (!view.warnings.length) say(`Opened ${name}`);
  if (view.boardInPicture) await showScreenshot(content, view).catch(tell);
  return view;
}

/** On a phone: the best play goes on the board, and both come into view. */
async function openPhoto(file, name) {
  const view = await open(file, name);
  if (!view) return;
  chooseBest();
  const hasDoubts = Object.keys(view.doubts).length > 0;
  $(hasDoubts ? "screenshot-card" : "board-frame").scrollIntoView({ block: "start" });
}

export function onFileChosen(button, input, use) {
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    for (const file of input.files) await use(file, file.name);
    input.value = "";
  });
}

async function download(what, request, ending) {
  const { text } = await call(`games/${game.key}/${what}`, request);
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: game.label + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  $("save-dialog").close();
}

// A field keeps its own pastes, but no rack or word has a slash or a second line.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain").trim();
  const isPosition = event.clipboardData.files.length > 0 || /[\n\r/]/.test(text);
  const field = event.target.closest("input:not([type=radio], [type=checkbox]), textarea, dialog");
  if (field ? !(isPosition && field.matches("#keys, #rack")) : !(text || isPosition)) return;
  event.preventDefault();
  openFrom(event.clipboardData);
});

const isForUs = (event) =>
  event.dataTransfer.types.includes("Files") || !event.target.closest?.("input, textarea");

document.addEventListener("dragover", (event) => {
  document.body.classList.toggle("dropping", isForUs(event));
  if (isForUs(event)) event.preventDefault();
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!isForUs(event)) return;
  event.preventDefault();
  openFrom(event.dataTransfer);
});

$("open-button").addEventListener("click", () => openDialog("open"));
onSubmit($("open-form"), () => openText($("pasted").value));
onFileChosen($("choose-file"), $("position-file"), open);
onFileChosen($("photo-button"), $("photo-file"), openPhoto);

$("save-button").addEventListener("click", () => {
  $("cgp").value = game.cgp;
  $("copy-cgp").textContent = "Copy";
  $("copy-cgp").hidden = !navigator.clipboard; // a browser has none for another machine's page
  $("save-variation").hidden = game.branch === null;
  openDialog("save");
});
$("save-gcg").addEventListener("click", () => download("gcg", {}, ".gcg").catch(tell));
$("save-variation").addEventListener("click", () =>
  download("gcg", { is_variation: true }, ", a variation.gcg").catch(tell),
);
$("save-picture").addEventListener("click", () =>
  download("picture", { at: shownTurn() }, ".svg").catch(tell),
);
$("copy-cgp").addEventListener("click", () => {
  navigator.clipboard.writeText(game.cgp).then(() => ($("copy-cgp").textContent = "Copied"), tell);
});
