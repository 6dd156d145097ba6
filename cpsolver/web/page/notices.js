// Messages that belong to no one field.

import { $, fill, sentence } from "./dom.js";
import { withBlanks } from "./tiles.js";

export function tell(...messages) {
  const text = messages.map((message) => message.message ?? message).join("\n");
  const inDialog = document.querySelector("dialog[open] > .fault");
  fill(inDialog ?? $("notice-text"), withBlanks(text));
  $("notice").hidden = !text || Boolean(inDialog);
  if (text && !inDialog) say(text);
}

/** For a screen reader, what others see happen. */
export function say(text) {
  $("spoken").textContent = sentence(text);
}

$("notice-close").addEventListener("click", () => tell());
