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

const MOVE = /(?<=(?:^|\s)(?:\d+[A-Z]+|[A-Z]+\d+)\s)([\p{Ll}()[\]]*(?:\p{Lu}[\p{L}()[\]·]*|$))/u;

/** Text in which each move's blanks are drawn as on the board. A small l would look like an I. */
export function withBlanks(text) {
  const marked = (part, n) => (n % 2 ? make("span", { class: "blank-letter" }, part) : part);
  return text.split(MOVE).map((part, n) => (n % 2 ? part.split(/(\p{Ll})/u).map(marked) : part));
}
