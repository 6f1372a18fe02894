// The page's own words. The server sends them in the member's language.

import { stored } from "./dom.js";

export const locale = {
  /** The language picked on this device, which overrides the one in Discord. */
  chosen: stored.get("language") || null,
  /** @type {Record<string, string>} */
  words: {},
  language: "en",
};

/**
 * @param {string} name
 * @param {Record<string, string>} values For the placeholders in it.
 */
export function say(name, values = {}) {
  return (locale.words[name] ?? "").replace(/{(\w+)}/g, (_, key) => values[key] ?? "");
}

/**
 * A chance as a whole percentage, which is 0 or 100 only when it is certain.
 * @param {number} chance
 */
export function percentOf(chance) {
  if (chance > 0 && chance < 0.005) return "<1";
  return String(Math.min(Math.round(chance * 100), chance < 1 ? 99 : 100));
}
