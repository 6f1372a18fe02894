// The strip along the top: the way home, what is on the page, its clock, and a menu of the rest.

import { ClockFace } from "./clock.js";
import { connection } from "./connection.js";
import { button, el, setText } from "./dom.js";
import { act, ask, showDialog } from "./notices.js";
import { sounds, vibration } from "./sounds.js";
import { waitingButton } from "./waiting.js";
import { say } from "./words.js";

/** @import { Button, Clock } from "../types.js" */

/**
 * @typedef {object} Shown
 * @property {string} title
 * @property {string} details
 * @property {Clock | null} [clock]
 * @property {string} [subject]
 * @property {Button[]} [buttons]
 */

const title = el("h1");
const details = el("p");
const clock = new ClockFace();
const home = button("", () => connection.send({ do: "open", subject: "" }), { class: "icon home" });
const sound = button("", () => sounds.toggle(), { class: "icon sound" });
const more = button("", openMenu, { class: "icon more", "aria-haspopup": "dialog" });

/** @type {Shown} */
let shown = { title: "", details: "" };

sounds.onToggle = () => sound.setAttribute("aria-pressed", String(sounds.isOn));
sounds.onToggle();

export const bar = el("header", { class: "bar" }, home, el("hgroup", {}, title, details));
bar.append(waitingButton, clock.root, sound, more);

/** @param {Shown} scene */
export function showBar(scene) {
  shown = scene;
  setText(title, scene.title);
  setText(details, scene.details);
  home.toggleAttribute("hidden", !scene.subject);
  clock.show(scene.clock?.label ? null : scene.clock);
}

export function nameBarButtons() {
  const names = new Map([
    [home, say("menu")],
    [sound, say("sound")],
    [more, say("more")],
  ]);
  for (const [element, name] of names) {
    element.title = name;
    element.setAttribute("aria-label", name);
  }
  clock.root.title = say("clock");
}

/**
 * Whether a scene's button goes in the bar's menu, where no stray tap can reach it.
 * @param {Button} offered
 */
export function belongsInMenu({ command }) {
  return ["resign", "audience"].includes(command.do);
}

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

function openMenu() {
  const keys = () => ask([say("keysInBattle"), say("keysInSonar"), say("keysInSetup")], []);
  const offered = (shown.buttons ?? []).filter(belongsInMenu).map(({ label, command }) => {
    // The scene may change while the menu is open, so the button acts on the latest.
    const press = () => {
      const latest = shown.buttons?.find((one) => one.command.do === command.do);
      if (latest) act(latest);
    };
    return button(label, press, { class: command.do === "resign" && "danger" });
  });
  showDialog(
    [el("h2", {}, shown.title), el("p", {}, shown.details)],
    [
      checkbox(say("sound"), sounds),
      ...(vibration.isPossible ? [checkbox(say("vibration"), vibration)] : []),
    ],
    [
      button(say("fullScreen"), toggleFullScreen, { hidden: !document.fullscreenEnabled }),
      button(say("keys"), keys),
      ...offered.reverse(),
    ],
    say("close"),
  );
}

/**
 * @param {string} label
 * @param {{isOn: boolean, toggle: () => void}} setting
 */
function checkbox(label, setting) {
  const box = el("input", { type: "checkbox", checked: setting.isOn });
  box.addEventListener("change", () => setting.toggle());
  return el("label", { class: "switch" }, label, box);
}
