// One tile, on the board or on a rack.

import { make } from "./dom.js";

export function tileFace({ letter, value, blank }) {
  const isPlain = !blank && letter !== "?";
  return [
    make("span", { class: letter.length > 1 ? "letter long" : "letter" }, letter),
    isPlain && make("span", { class: "value" }, String(value)),
  ];
}

export function tileName({ letter, blank }) {
  return letter === "?" ? "blank" : blank ? `blank ${letter}` : letter;
}

/** As it is typed among others. */
export const written = (letter) => (letter.length > 1 ? `[${letter}]` : letter);
