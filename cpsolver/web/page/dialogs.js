// What every dialog has: a way out, and a place for a fault.

import { $, make } from "./dom.js";
import { tell } from "./notices.js";

export function openDialog(name) {
  const dialog = $(`${name}-dialog`);
  dialog.showModal();
  tell();
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.setAttribute("closedby", "any");
  dialog.append(
    make("p", { class: "fault", role: "alert" }),
    make(
      "button",
      { class: "quiet close", "aria-label": "Close", onclick: () => dialog.close() },
      "✕",
    ),
  );
}
