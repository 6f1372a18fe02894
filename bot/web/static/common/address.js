// Where the bot is, and whether this browser can play there.

import { instance } from "./activity.js";

/** The page's own folder. It is found from this script's, which is `static/BUILD/common/`. */
export const base = new URL("../../../", import.meta.url);

/**
 * Show why the page can't run, if it can't. A link's code is then left unspent.
 * @returns {boolean} Whether it can.
 */
export function checkBrowser() {
  // `page.css` makes the same test, and shows the message even where no script can be read.
  if (!CSS.supports("(color: color-mix(in srgb, red, red)) and selector(:has(a))")) {
    document.querySelector(".too-old")?.classList.add("shown");
    return false;
  }
  const link = /** @type {HTMLAnchorElement} */ (document.querySelector(".elsewhere a"));
  if (instance || link.origin === location.origin) return true;
  link.hash = location.hash;
  link.parentElement?.classList.add("shown");
  return false;
}
