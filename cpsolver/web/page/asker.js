// One question at a time from one part of the page. Asking again stops the last.

import { game, refresh, request } from "./game.js";
import { call, search } from "./server.js";

export class Asker {
  #leaving = null;
  #ticket = "";

  /** Gives the answer, or null if the question was replaced. */
  async ask(question, values, listener = () => {}) {
    this.leave();
    const { signal } = (this.#leaving = new AbortController());
    const asked = request(values);
    this.#ticket = crypto.getRandomValues(new Uint32Array(2)).join("-");
    try {
      const path = `games/${game.key}/ask/${question}/${this.#ticket}`;
      const answer = await search(path, asked, signal, (news) => signal.aborted || listener(news));
      return signal.aborted ? null : answer;
    } catch (error) {
      if (error.isOutOfDate && !signal.aborted) await refresh();
      if (signal.aborted) return null;
      if (!error.isOutOfDate || game.revision === asked.revision) throw error;
      return this.ask(question, values, listener);
    }
  }

  /** The answer so far still comes. */
  stop() {
    call(`stop/${this.#ticket}`).catch(() => this.leave());
  }

  leave() {
    this.#leaving?.abort();
  }
}
