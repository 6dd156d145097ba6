// A list with one stop for the Tab key, in which arrows and clicks choose a row.

import { fill, onKeys } from "./dom.js";

export class Listbox {
  chosen = -1;

  constructor(element, choose) {
    this.element = element;
    const within = (index) =>
      this.rows.length && choose(Math.max(0, Math.min(this.rows.length - 1, index)));
    onKeys(element, {
      ArrowUp: () => void within(this.chosen - 1),
      ArrowDown: () => void within(this.chosen + 1),
      Home: () => void within(0),
      End: () => void within(Infinity),
    });
    element.addEventListener("click", (event) => {
      if (this.indexAt(event) >= 0) choose(this.indexAt(event));
      // On a phone the board then comes down over the page. Any sooner, it would take the click.
      element.classList.add("in-use");
      element.scrollIntoView({ block: "nearest" });
    });
    element.addEventListener("blur", () => element.classList.remove("in-use"));
  }

  get rows() {
    return [...this.element.children];
  }

  indexAt({ target }) {
    return this.rows.indexOf(target.closest("[role=option]"));
  }

  fill(rows) {
    rows.forEach((row, index) =>
      Object.assign(row, { role: "option", id: `${this.element.id}-${index}` }),
    );
    fill(this.element, rows);
  }

  /** Only the list scrolls to it, and not the page. */
  mark(index) {
    const [list, row] = [this.element, this.rows[index]];
    this.chosen = index;
    for (const each of this.rows) each.ariaSelected = each === row;
    if (!row) return list.removeAttribute("aria-activedescendant");
    list.setAttribute("aria-activedescendant", row.id);
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.max(lowest, Math.min(list.scrollTop, row.offsetTop));
  }
}
