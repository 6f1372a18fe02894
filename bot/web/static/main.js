// Starts the page: signs in, connects, and gives each scene to the screen that shows it.

import { BattleScreen } from "./battle/screen.js";
import * as activity from "./common/activity.js";
import { checkBrowser } from "./common/address.js";
import { bar, nameBarButtons, showBar, toggleFullScreen } from "./common/bar.js";
import { connection, REPLACED, SIGNED_OUT } from "./common/connection.js";
import { button, download, el, stored, storedInTab } from "./common/dom.js";
import { ask, noticeElements, offline, placeNotices, toast } from "./common/notices.js";
import { ignoreRepeats } from "./common/repeats.js";
import { noteMove, showWaiting, waitingButton } from "./common/waiting.js";
import { locale, say } from "./common/words.js";
import { answerInvitation, invitationScreen } from "./screens/invitation.js";
import { ReviewScreen } from "./screens/review.js";
import { SetupScreen } from "./screens/setup.js";
import { signIn, signInScreen } from "./screens/signin.js";
import { TrainingScreen } from "./screens/training.js";
import { SheetScreen } from "./sheets/screen.js";

/** @import { Message, Scene, Screen, Welcome } from "./types.js" */

const main = el("main");

/** What the page shows, or is about to ask for. */
let subject = "";
let shownSubject = "";
/** @type {Screen | null} */
let screen = null;
/** A scene with another key needs a new screen. */
let screenKey = "";
/** Why the member is not signed in. */
let problem = "";
/** @type {string | undefined} An Activity's session. */
let token;
/** Says which channel this tab's link came from. Other tabs may have come from other servers. */
let ticket = storedInTab.get("ticket");
/** The code that was last typed, until it has signed the member in. */
let typed = "";
/** Whether the scene on the page is one in which the member has to act. */
let isDue = false;
let title = document.title;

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
  if (scene.subject !== shownSubject)
    noteMove(shownSubject, "is_due" in scene ? "" : scene.subject);
  shownSubject = scene.subject;
  if (scene.type === "sheet") isDue = Boolean(scene.is_due);
  else isDue = scene.type === "game" && ["fire", "place"].includes(scene.step);
  title = scene.title;
  showTitle();
  // Discord's frame must never navigate.
  if (!activity.instance && location.hash.slice(1) !== scene.subject) {
    const change = scene.subject === subject ? "replaceState" : "pushState";
    history[change](null, "", `#${scene.subject}`);
  }
  subject = scene.subject;
}

function showTitle() {
  const marked = `${isDue || !waitingButton.hidden ? "● " : ""}${title}`;
  if (document.title !== marked) document.title = marked;
}

/**
 * @param {Scene} scene
 * @returns {Screen}
 */
function screenFor(scene) {
  if (scene.type === "game")
    return scene.step === "place" ? new SetupScreen(scene) : new BattleScreen(scene);
  if (scene.type === "review") return new ReviewScreen(scene);
  return scene.type === "training" ? new TrainingScreen(scene) : new SheetScreen(scene);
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
  placeNotices(root);
  if (next) return;
  [title, isDue] = [say("seaBattle") || title, false];
  showBar({ title, details: "" });
  showWaiting([]);
  showTitle();
}

/** @param {Node[]} parts */
function showMessage(...parts) {
  replaceScreen(el("div", { class: "form" }, el("section", {}, ...parts)));
}

// The connection

/** @param {Welcome} welcome */
function greet(welcome) {
  const { build, words, language, is_signed_in } = welcome;
  speak(language, words);
  offline.textContent = "";
  if (!import.meta.url.includes(build)) {
    connection.stop(); // These scripts are older than the bot, and could misread what it sends.
    if (activity.instance) showMessage(el("p", { role: "alert" }, say("reopen")));
    else location.reload();
    return;
  }
  if (!is_signed_in) return;
  keepTicket(welcome.ticket);
  noteMove("", ""); // Each socket is sent the waiting games afresh.
  if (welcome.is_other_member) {
    subject = "";
    showMessage();
    connection.dropWaiting();
  }
  if (problem) toast(problem);
  problem = typed = "";
}

/**
 * @param {string} language
 * @param {Record<string, string>} words
 */
function speak(language, words) {
  Object.assign(locale, { words, language });
  document.documentElement.lang = language.replace("_", "-");
  nameBarButtons();
}

/** @param {string} latest */
function keepTicket(latest) {
  ticket = latest;
  storedInTab.set("ticket", latest);
}

connection.hello = () => ({
  token,
  ticket,
  instance: activity.instance,
  language: navigator.language,
  chosen_language: locale.chosen,
});
connection.onLost = (isCertain) => toast(isCertain ? say("notDone") : say("maybeNotDone"));
connection.opening = () => ({ do: "open", subject });

connection.onMessage = (/** @type {Message} */ message) => {
  if ("subject" in message) show(message);
  else if (message.type === "welcome") greet(message);
  else if (message.type === "hint") screen?.hint?.(message);
  else if (message.type === "replay") screen?.replay?.();
  else if (message.type === "note") ask(message.lines, message.buttons, message.link);
  else if (message.type === "toast") toast(message.text);
  else if (message.type === "goodbye") problem = message.text;
  else if (message.type === "file") download(message.name, message.content);
  else if (message.type === "language") {
    locale.chosen = message.code;
    stored.set("language", message.code ?? "");
    setTimeout(() => connection.connect()); // Once this answer has been dealt with.
  } else if (message.type === "waiting") {
    showWaiting(message.games, message.is_news);
    showTitle();
  } else if (message.type === "launch") {
    keepTicket(message.ticket);
    open(message.opens);
  } else if (message.type === "refusal") {
    toast(message.text);
    if (!screen && subject) open("");
  }
};

connection.onClose = (code) => {
  if (code === SIGNED_OUT) {
    const why = problem || (activity.instance && !token ? say("activityFailed") : "");
    replaceScreen(signInScreen(why, typed, enterTyped, askDiscord));
    problem = "";
  } else if (code === REPLACED) {
    const carryOn = button(say("carryOn"), () => connection.connect(), { class: "main" });
    showMessage(el("p", {}, say("tooManyPages")), carryOn);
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
 * @param {boolean} isFromLink False for the code that Discord gave an Activity.
 */
async function enter(code, isFromLink = true) {
  try {
    const answer = await signIn(code, isFromLink);
    [subject, token, problem] = [answer.subject ?? subject, answer.token, answer.problem ?? ""];
    if (answer.ticket) {
      keepTicket(answer.ticket);
      connection.stop();
      connection.dropWaiting(); // The link may be another member's.
    }
    screenKey = "";
    connection.connect();
  } catch {
    connection.onClose(0);
    setTimeout(() => enter(code, isFromLink), 2000);
  }
}

/** @param {string} code */
function enterTyped(code) {
  typed = code;
  enter(code);
}

function askDiscord() {
  activity.authorize(document.documentElement.dataset.application ?? "").then(
    (code) => enter(code, false),
    () => connection.connect(),
  );
}

/**
 * Follow an invitation's link as far as it goes. Returns any problem with the name that was given.
 * @param {string} code
 * @param {string} [name]
 * @returns {Promise<string | undefined>}
 */
async function followInvitation(code, name) {
  connection.stop();
  const answer = await answerInvitation(code, name).catch(() => null);
  offline.textContent = answer ? "" : say("offline") || "Offline…";
  if (answer?.words && answer.language) speak(answer.language, answer.words);
  if (!answer) {
    if (name === undefined) setTimeout(() => followInvitation(code), 2000);
  } else if (answer.welcome) {
    replaceScreen(invitationScreen(answer.welcome, (given) => followInvitation(code, given)));
    document.getElementById("name")?.focus();
  } else if (answer.ticket) {
    keepTicket(answer.ticket);
    [subject, screenKey] = [answer.subject ?? "", ""];
    connection.dropWaiting();
    connection.connect();
  } else if (name === undefined) {
    showMessage(el("p", { class: "prompt", role: "alert" }, answer.problem ?? ""));
  }
  return answer?.problem;
}

/** Go where the address says: `#CODE/g12` from a link, `#invite/CODE`, or `#g12`. */
function followAddress() {
  const [first, second] = location.hash.slice(1).split("/");
  if (first === "invite") return void followInvitation(second ?? "");
  const code = first.length > 22 ? first : "";
  const wanted = (code ? second : first) ?? "";
  const safe = /^[a-z0-9.-]{0,22}$/.test(wanted) ? wanted : "";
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

document.addEventListener("pointerdown", () => document.body.classList.remove("by-keys"));
document.addEventListener("visibilitychange", () => document.hidden || connection.check());
window.addEventListener("online", () => connection.check());
window.addEventListener("offline", () => screen && connection.connect());

if (checkBrowser()) {
  document.body.append(bar, main, ...noticeElements);
  ignoreRepeats();
  if (activity.instance) askDiscord();
  else {
    window.addEventListener("hashchange", followAddress);
    followAddress();
  }
}
