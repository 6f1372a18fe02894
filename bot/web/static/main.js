// Starts the page: signs in, connects, and gives each scene to the screen that shows it.

import { BattleScreen } from "./battle/screen.js";
import * as activity from "./common/activity.js";
import { bar, nameBarButtons, showBar, toggleFullScreen } from "./common/bar.js";
import { connection, REPLACED, SIGNED_OUT } from "./common/connection.js";
import { button, el } from "./common/dom.js";
import { ask, noticeElements, toast } from "./common/notices.js";
import { locale, say } from "./common/words.js";
import { EventScreen } from "./screens/event.js";
import { MenuScreen } from "./screens/menu.js";
import { ReviewScreen } from "./screens/review.js";
import { SetupScreen } from "./screens/setup.js";
import { signIn, signInScreen } from "./screens/signin.js";
import { TrainingScreen } from "./screens/training.js";

/** @import { Message, Scene, Screen, Welcome } from "./types.js" */

const DOUBLE_TAP_MS = 400;

const main = el("main");
const offline = el("p", { class: "offline", role: "status" });
document.body.append(bar, main, el("footer", {}, offline, ...noticeElements));

/** What the page shows, or is about to ask for. */
let subject = "";
/** @type {Screen | null} */
let screen = null;
/** A scene with another key needs a new screen. */
let screenKey = "";
/** Why the member is not signed in. */
let problem = "";
/** @type {string | undefined} An Activity's session. */
let token;

// Scenes

/** @param {Scene} scene */
function show(scene) {
  const parts = [locale.language, scene.subject, "rules" in scene && scene.rules];
  const key = JSON.stringify(
    scene.type === "game" ? [parts, scene.own, scene.id, scene.step === "place"] : parts,
  );
  const isNew = key !== screenKey || !screen;
  const current = isNew || !screen ? screenFor(scene) : screen;
  if (isNew) replaceScreen(current.root, current, key);
  current.show(scene);
  if (isNew) current.focus();
  showBar(scene);
  const isDue = scene.type === "game" && ["fire", "place"].includes(scene.step);
  document.title = `${isDue ? "● " : ""}${scene.title}`;
  // Discord's frame must never navigate.
  if (!activity.instance && location.hash.slice(1) !== scene.subject) {
    const change = scene.subject === subject ? "replaceState" : "pushState";
    history[change](null, "", `#${scene.subject}`);
  }
  subject = scene.subject;
}

/**
 * @param {Scene} scene
 * @returns {Screen}
 */
function screenFor(scene) {
  if (scene.type === "game")
    return scene.step === "place" ? new SetupScreen(scene) : new BattleScreen(scene);
  if (scene.type === "event") return new EventScreen(scene);
  if (scene.type === "review") return new ReviewScreen(scene);
  return scene.type === "training" ? new TrainingScreen(scene) : new MenuScreen(scene);
}

/**
 * @param {HTMLElement} root
 * @param {Screen | null} next
 */
function replaceScreen(root, next = null, key = "") {
  screen?.leave?.();
  [screen, screenKey] = [next, key];
  document.querySelector("dialog")?.close();
  main.replaceChildren(root);
  main.scrollTop = 0;
  if (!next) showBar({ title: say("seaBattle"), details: "" });
}

// The connection

/** @param {Welcome} welcome */
function greet({ build, words, language, languages, is_signed_in }) {
  if (!import.meta.url.includes(build) && !activity.instance) location.reload();
  Object.assign(locale, { words, language, languages });
  document.documentElement.lang = language.replace("_", "-");
  offline.textContent = "";
  nameBarButtons();
  if (is_signed_in && problem) toast(problem);
  if (is_signed_in) problem = "";
}

connection.hello = () => ({ token, language: navigator.language, chosen_language: locale.chosen });
connection.opening = () => ({ do: "open", subject });

connection.onMessage = (/** @type {Message} */ message) => {
  if ("subject" in message) show(message);
  else if (message.type === "welcome") greet(message);
  else if (message.type === "hint") screen?.hint?.(message);
  else if (message.type === "note") ask(message.lines, message.buttons);
  else if (message.type === "goodbye") problem = message.text;
  else if (message.type === "refusal") {
    toast(message.text);
    if (!screen && subject) open("");
  }
};

connection.onClose = (code) => {
  if (code === SIGNED_OUT) {
    const why = problem || (activity.instance && !token ? say("activityFailed") : "");
    replaceScreen(signInScreen(why, enter));
    problem = "";
  } else if (code === REPLACED) {
    const carryOn = button(say("carryOn"), () => connection.connect(), { class: "main" });
    replaceScreen(
      el("div", { class: "sheet" }, el("section", {}, el("p", {}, say("tooManyPages")), carryOn)),
    );
  } else offline.textContent = say("offline") || "Offline…";
};

/** @param {string} wanted */
function open(wanted) {
  subject = wanted;
  connection.send({ do: "open", subject });
}

/**
 * Sign in with a code and connect. While the bot is out of reach, it keeps trying.
 * @param {string} code
 * @param {string} [instance]
 */
async function enter(code, instance) {
  try {
    const answer = await signIn(code, instance);
    [subject, token, problem] = [answer.subject ?? subject, answer.token, answer.problem ?? ""];
    screenKey = "";
    connection.connect();
  } catch {
    connection.onClose(0);
    setTimeout(() => enter(code, instance), 2000);
  }
}

/** Go where the address says: `#CODE/g12` from a link, or `#g12`. */
function followAddress() {
  const [first, second] = location.hash.slice(1).split("/");
  const code = first.length > 22 ? first : "";
  const wanted = (code ? second : first) ?? "";
  const safe = /^[a-z0-9.]{0,22}$/.test(wanted) ? wanted : "";
  if (code) history.replaceState(null, "", `#${safe}`);
  if (screen && !code) return open(safe);
  subject = safe;
  if (code) enter(code);
  else connection.connect();
}

// Input that is the same on every screen

document.addEventListener("keydown", (event) => {
  const { target, code } = event;
  document.body.classList.add("by-keys");
  const isTyping = target instanceof HTMLInputElement && target.type === "text";
  if (isTyping && event.key === "Escape") screen?.focus();
  if (isTyping || target instanceof HTMLSelectElement || document.querySelector("dialog")) return;
  if (!screen || event.ctrlKey || event.metaKey || event.altKey) return;
  // On a Russian or French keyboard, letters and digits go by where their keys are.
  const byPlace = /^[a-z]$/i.test(event.key) ? null : code.match(/^(?:Key|Digit)(.)$/)?.[1];
  const key =
    byPlace?.toLowerCase() ?? (event.key.length > 1 ? event.key : event.key.toLowerCase());
  if (event.repeat && !key.startsWith("Arrow") && key !== "Tab") event.preventDefault();
  else if (screen.press?.(key)) event.preventDefault();
  else if (key === "f") toggleFullScreen();
  else if (key === "n") connection.send({ do: "play-computer" });
});

// The second half of a double tap on a button must not land on whatever has replaced it.
let lastTap = { target: /** @type {Element | null} */ (null), x: 0, y: 0, at: 0 };
document.addEventListener(
  "click",
  (event) => {
    const { clientX: x, clientY: y, timeStamp: at } = event;
    const isRepeat =
      at - lastTap.at < DOUBLE_TAP_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < 12;
    if (isRepeat && event.detail && lastTap.target?.isConnected === false) event.stopPropagation();
    else lastTap = { target: /** @type {Element} */ (event.target).closest("button"), x, y, at };
  },
  { capture: true },
);

document.addEventListener("pointerdown", () => document.body.classList.remove("by-keys"));
document.addEventListener("visibilitychange", () => document.hidden || connection.check());
window.addEventListener("online", () => connection.check());
window.addEventListener("offline", () => connection.connect());

if (activity.instance) {
  const { instance } = activity;
  activity.authorize(document.documentElement.dataset.application ?? "").then(
    (code) => enter(code, instance),
    () => connection.connect(),
  );
} else {
  window.addEventListener("hashchange", followAddress);
  followAddress();
}
