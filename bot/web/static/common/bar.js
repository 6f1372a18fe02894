// The strip along the top: the way to the menu, what is on the page, its clock, and two switches.

import { connection } from "./connection.js";
import { button, el, setText } from "./dom.js";
import { sounds } from "./sounds.js";
import { waitingButton } from "./waiting.js";
import { say } from "./words.js";

/** @import { Clock } from "../types.js" */

const URGENT_SECONDS = 15;

const title = el("h1");
const details = el("p");
const clock = el("div", { role: "timer" });
const menu = button("", () => connection.send({ do: "open", subject: "" }), { class: "icon menu" });
const full = button("", toggleFullScreen, {
  class: "icon full",
  hidden: !document.fullscreenEnabled,
});
const sound = button(
  "",
  () => {
    sounds.toggle();
    sound.setAttribute("aria-pressed", String(sounds.isOn));
  },
  { class: "icon sound", "aria-pressed": String(sounds.isOn) },
);

/** @type {(Clock & {at: number}) | null} */
let time = null;

export const bar = el("header", { class: "bar" }, menu, el("hgroup", {}, title, details));
bar.append(waitingButton, clock, sound, full);

/** @param {{title: string, details: string, clock?: Clock | null, subject?: string}} scene */
export function showBar(scene) {
  setText(title, scene.title);
  setText(details, scene.details);
  menu.hidden = !scene.subject;
  time = scene.clock ? { ...scene.clock, at: Date.now() } : null;
  tick();
}

export function nameBarButtons() {
  const names = new Map([
    [menu, say("menu")],
    [sound, say("sound")],
    [full, say("fullScreen")],
  ]);
  for (const [element, name] of names) {
    element.title = name;
    element.setAttribute("aria-label", name);
  }
  clock.title = say("clock");
}

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

function tick() {
  clock.hidden = !time;
  if (!time) return;
  const left = Math.max(0, Math.round(time.seconds + (time.rate * (Date.now() - time.at)) / 1000));
  const two = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
  const minutes =
    left < 3600 ? Math.floor(left / 60) : `${Math.floor(left / 3600)}:${two(left / 60)}`;
  setText(clock, `${minutes}:${two(left)}`);
  clock.classList.toggle("urgent", time.rate < 0 && left <= URGENT_SECONDS);
}

setInterval(tick, 250);
