// Making elements. Text only ever becomes a text node, so nothing from a file can be markup.

export const $ = (id) => document.getElementById(id);

const isShown = (child) => child !== null && child !== undefined && child !== false && child !== "";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

export function make(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isShown));
  return element;
}

export function fillOptions(select, pairs, chosen) {
  fill(
    select,
    pairs.map(([value, name]) => make("option", { value }, name)),
  );
  select.value = chosen;
}

/** Unlike `disabled`, this does not take the keyboard's place away from a button just pressed. */
export function enable(button, isEnabled) {
  button.setAttribute("aria-disabled", !isEnabled);
}

export function onPress(button, action) {
  button.addEventListener("click", (event) => button.ariaDisabled !== "true" && action(event));
}

export const isTouched = () => matchMedia("(pointer: coarse)").matches;

/** Except on a phone, whose keyboard would come up over the page. */
export function offerKeyboard(field) {
  if (!isTouched()) field.focus({ preventScroll: true });
}

/** The second click of two would be another player's turn, or ban the next play's word. */
export const isSingle = (click) => click.detail < 2;

/** Until the action is done, more calls do nothing. A double click would do it twice. */
export function oneAtATime(action) {
  let isBusy = false;
  return async (event) => {
    if (isBusy) return;
    isBusy = true;
    try {
      await action(event);
    } finally {
      isBusy = false;
    }
  };
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("submit", oneAtATime(action));
}

/** Keys by name. A key that is handled does nothing else. */
export function onKeys(element, actions) {
  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const action = Object.hasOwn(actions, event.key) && actions[event.key];
    if (action && action() !== false) event.preventDefault();
  });
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** A table's rows, under a row of headings. Numbers stand to the right. */
export function tableRows(headings, rows) {
  const cell = (tag) => (content, column) =>
    make(tag, { class: typeof rows[0]?.[column] === "number" ? "number" : undefined }, content);
  return [headings.map(cell("th")), ...rows.map((row) => row.map(cell("td")))].map((cells) =>
    make("tr", {}, cells),
  );
}
