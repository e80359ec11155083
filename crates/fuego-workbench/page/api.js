// Talks to the server, and notices when it has gone away.

const TOKEN = new URLSearchParams(location.search).get("token") ?? "";

/** Something that he asked for cannot be done. The status is the server's, or 0 if it has not answered at all. */
export class Refusal extends Error {
  /** @param {string} message @param {number} [status] */
  constructor(message, status = 422) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error */
export const isConflict = (error) => error instanceof Refusal && error.status === 409;

/** It tells of a `change` whenever the server goes away or comes back. */
export const connection = Object.assign(new EventTarget(), { isLost: false });

/** @param {boolean} isLost */
function noteConnection(isLost) {
  if (isLost === connection.isLost) return;
  connection.isLost = isLost;
  connection.dispatchEvent(new Event("change"));
}

/** The address of a route, for a link or a picture. @param {string} route @param {Record<string, string>} [query] */
export function address(route, query) {
  return `/api/${route}?${new URLSearchParams({ ...query, token: TOKEN })}`;
}

/** @param {unknown} error @returns {never} */
function lost(error) {
  if (error instanceof DOMException && error.name === "AbortError") throw error;
  noteConnection(true);
  throw new Refusal("Fuego has stopped", 0);
}

/** @param {string} url @param {RequestInit} [options] */
export async function request(url, options) {
  const response = await fetch(url, options).catch(lost);
  // A server that has been started again has another token.
  if (response.status === 403) lost(null);
  noteConnection(false);
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

/** @param {string} route @param {unknown} body @param {AbortSignal} [signal] */
function send(route, body, signal) {
  return request(address(route), { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
}

/** @param {string} route @param {Record<string, string>} [query] @returns {Promise<any>} */
export const get = async (route, query) => (await request(address(route, query))).json();

/** @param {string} route @param {unknown} body @param {AbortSignal} [signal] @returns {Promise<any>} */
export const post = async (route, body, signal) => (await send(route, body, signal)).json();

/** @typedef {{value: number, low: number, high: number}} Estimate */
/** @typedef {{stage?: string, played?: number, expected?: number, estimates?: {games: number, scores: [string, Estimate][]}}} News */

/**
 * Asks a question, follows its progress, and gives its answer. The signal cancels it.
 * @param {unknown} question @param {(news: News) => void} follow @param {AbortSignal} signal @returns {Promise<any>}
 */
export async function ask(question, follow, signal) {
  const lines = /** @type {ReadableStream<any>} */ ((await send("ask", question, signal)).body).pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { value, done } = await lines.read().catch(lost);
    signal.throwIfAborted();
    if (done) lost(null);
    const whole = (rest + value).split("\n");
    rest = whole.pop() ?? "";
    for (const news of whole.map((line) => JSON.parse(line))) {
      if (news.error) throw new Refusal(news.error);
      if (news.done) return news.done;
      follow(news);
    }
  }
}

/** @typedef {{rulesets: string[][], house_rules: string[][], companies: string[][], players: string[][]}} Library */
/** What is built in, each with its name and what it is. @type {Library} */
export const library = await get("library");
