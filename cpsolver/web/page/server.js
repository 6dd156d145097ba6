// Talking to cpsolver.

const GONE = "cpsolver does not answer. If it has ended, run `cpsolver serve` again";
const RETRY = 1000; // milliseconds
const token = new URLSearchParams(location.search).get("token") ?? "";
const returnListeners = [];
let isAway = false;

/** For when the server answers again, after a request could not reach it. */
export const onReturn = (listener) => returnListeners.push(listener);

class Refusal extends Error {
  constructor({ error, field }, status) {
    super(error);
    this.field = field;
    this.isOutOfDate = status === 409;
    this.isUnconfirmed = status === 428;
  }
}

async function post(path, body, { signal, query } = {}) {
  const address = `api/${path}?${new URLSearchParams({ ...query, token })}`;
  const response = await fetch(address, { method: "POST", body, signal });
  if (response.ok) return response;
  const failure = { error: "cpsolver failed, and its terminal says how" };
  throw new Refusal(await response.json().catch(() => failure), response.status);
}

function gone(error) {
  throw error instanceof TypeError ? away() : error;
}

function away() {
  if (!isAway) setTimeout(tryAgain, RETRY);
  isAway = true;
  return new Refusal({ error: GONE });
}

async function tryAgain() {
  isAway = !(await fetch("icon.svg", { method: "HEAD", cache: "no-store" }).catch(() => null));
  if (isAway) setTimeout(tryAgain, RETRY);
  else for (const listener of returnListeners) listener();
}

function reply(path, body, query) {
  return post(path, body, { query })
    .then((response) => response.json())
    .catch(gone);
}

export const call = (path, request = {}) => reply(path, JSON.stringify(request));
export const upload = (path, file, name) => reply(path, file, { name });

/** Gives the answer. Until then, `listener` has each warning and each report of progress. */
export function search(path, request, signal, listener) {
  return post(path, JSON.stringify(request), { signal })
    .then((response) => answerIn(response, listener))
    .catch(gone);
}

async function answerIn(response, listener) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part; !(part = await reader.read()).done;) {
    const lines = (unfinished + part.value).split("\n");
    unfinished = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.error) throw new Refusal(message);
      if (message.answer) return message.answer;
      listener(message);
    }
  }
  throw away();
}
