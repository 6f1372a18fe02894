// Asking the bot something before there is a socket.

import { base } from "./address.js";
import { locale } from "./words.js";

const TIMEOUT_MS = 30_000;

/**
 * Post some fields, with the reader's language. It throws if trying again later might work.
 * @param {string} path
 * @param {object} fields
 */
export async function post(path, fields) {
  const answer = await fetch(new URL(path, base), {
    method: "POST",
    body: JSON.stringify({ ...fields, language: locale.chosen ?? navigator.language }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (answer.status >= 500) throw new Error(`The server answered ${answer.status}.`);
  const isJson = answer.headers.get("Content-Type")?.includes("json");
  return isJson ? answer.json() : { problem: await answer.text() };
}
