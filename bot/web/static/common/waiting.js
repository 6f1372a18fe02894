// The button in the bar for another game that is waiting for the member.

import { connection } from "./connection.js";
import { button, setText } from "./dom.js";
import { toast } from "./notices.js";
import { sounds } from "./sounds.js";

/** @import { Entry } from "../types.js" */

/** @type {Entry[]} The nearest deadline first. */
let games = [];
/** The subject that the member has just left. They need no telling that it is waiting. */
let known = "";

export const waitingButton = button(
  "",
  () => connection.send({ do: "open", subject: games[0].subject }),
  { class: "waiting", hidden: true },
);

/** @param {Entry[]} latest */
export function showWaiting(latest, isNews = true) {
  const keyOf = (/** @type {Entry} */ game) => `${game.subject} ${game.state}`;
  const before = games.map(keyOf);
  const fresh = latest.find((one) => one.subject !== known && !before.includes(keyOf(one)));
  [games, known] = [latest, ""];
  drawButton();
  if (!(fresh && isNews)) return;
  toast(`${fresh.state}: ${fresh.title}`);
  sounds.tune([660, 880]);
}

/**
 * Take in a move to another scene.
 * @param {string} from
 * @param {string} to "" for any sheet that lists every game itself.
 */
export function noteMove(from, to) {
  games = to ? games.filter((one) => one.subject !== to) : [];
  known = from;
  drawButton();
}

function drawButton() {
  waitingButton.hidden = !games.length;
  if (!games.length) return;
  setText(waitingButton, games[0].state + (games.length > 1 ? ` +${games.length - 1}` : ""));
  waitingButton.title = games[0].title;
}
