// Answers that took long are kept for a while, so that a stray click does not lose them.

const MOST = 40;

export class Recent {
  #values = new Map();

  get(...key) {
    return this.#values.get(JSON.stringify(key));
  }

  set(value, ...key) {
    this.#values.delete(JSON.stringify(key));
    this.#values.set(JSON.stringify(key), value);
    if (this.#values.size > MOST) this.#values.delete(this.#values.keys().next().value);
  }
}
