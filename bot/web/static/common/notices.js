// Telling the member something: through a screen reader, in a toast, or in a dialog.

import { connection } from "./connection.js";
import { button, el, paragraphs, setText } from "./dom.js";
import { say } from "./words.js";

/** @import { Button } from "../types.js" */

const TOAST_MS = 5000;

const liveRegion = el("div", { class: "unseen", role: "log", "aria-live": "polite" });
const toastBox = el("div", { class: "toast", role: "alert" });
let toastTimer = 0;

/** Says that the connection is down, for as long as it is. */
export const offline = el("p", { class: "offline", role: "status" });
const notices = el("div", { class: "notices" }, offline, toastBox);

export const noticeElements = [liveRegion, notices];

/**
 * Have a screen reader say something.
 * @param {(string | undefined)[]} sentences
 */
export function announce(...sentences) {
  const text = sentences.filter(Boolean).join(" ");
  if (text) liveRegion.append(el("p", {}, text));
  if (liveRegion.children.length > 5) liveRegion.firstChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  clearTimeout(toastTimer);
  toastBox.textContent = text;
  toastTimer = setTimeout(clearToast, Math.max(TOAST_MS, 70 * text.length));
}

export function clearToast() {
  setText(toastBox, "");
}

/**
 * Put the notices where they cover nothing: in place of a game's news, or else under the screen.
 * @param {HTMLElement} screen
 */
export function placeNotices(screen) {
  (screen.querySelector(".news") ?? document.body).append(notices);
}

/**
 * @param {string[]} lines
 * @param {Button[]} choices
 * @param {string | null} copyable A link or some text, to show with a button that copies it.
 */
export function ask(lines, choices, copyable = null) {
  const buttons = choices.map((one) => buttonFor(() => one));
  const way = choices.length && !copyable ? say("cancel") : say("close");
  const box = copyable && copyBox(copyable, !choices.some((one) => one.is_main));
  showDialog(paragraphs(lines), box ? [box] : [], buttons, way);
}

/**
 * @param {HTMLElement[]} heading What it says, which is also its name.
 * @param {HTMLElement[]} controls These leave it open.
 * @param {HTMLElement[]} buttons Each of these closes it.
 * @param {string} way The label of a last button, which does nothing else.
 */
export function showDialog(heading, controls, buttons, way) {
  const text = el("div", { id: "question", tabindex: 0 }, ...heading);
  const close = button(way, () => {}, { class: "quiet", autofocus: true });
  const row = el("div", { class: "buttons" }, ...buttons, close);
  const box = el("dialog", { "aria-labelledby": "question" }, text, ...controls, row);
  // It closes first, since a button may open another.
  row.addEventListener("click", (event) => event.target !== row && box.close(), { capture: true });
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
}

/**
 * @param {string} text
 * @param {boolean} isMain Whether copying is the thing to do next.
 */
function copyBox(text, isMain) {
  const isLink = !text.includes("\n");
  const label = isLink ? say("copy") : say("copyText");
  const field = isLink
    ? el("input", { value: text, readonly: true, "aria-label": label })
    : el("p", { class: "card" }, text);
  const copy = button(label, async () => {
    // Without HTTPS there is no clipboard, so it is left ready to copy by hand.
    if (field instanceof HTMLInputElement) field.select();
    else getSelection()?.selectAllChildren(field);
    await navigator.clipboard?.writeText(text).then(
      () => setText(copy, say("copied")),
      () => {},
    );
  });
  copy.classList.toggle("main", isMain);
  return el("div", { class: "copy" }, field, copy);
}

/** @param {Button} pressed */
export function act(pressed) {
  if (pressed.ask) ask([pressed.ask], [{ ...pressed, ask: "" }]);
  else connection.send(pressed.command);
}

/** @param {() => Button} current */
function buttonFor(current) {
  const { label, is_main } = current();
  return button(label, () => act(current()), { class: is_main && "main" });
}

/** The buttons that a scene asks for. They are kept while their labels are, and so is the focus. */
export class Buttons {
  root = el("div", { class: "buttons" });
  /** @type {Button[]} */
  #shown = [];

  /** @param {Button[]} buttons */
  show(buttons) {
    const labels = (/** @type {Button[]} */ all) => all.map((one) => one.label).join("\n");
    const isSame = labels(buttons) === labels(this.#shown);
    this.#shown = buttons;
    if (!isSame)
      this.root.replaceChildren(...buttons.map((_, n) => buttonFor(() => this.#shown[n])));
  }

  /** Move the focus to the main button, unless the member is typing. */
  focus() {
    if (document.activeElement instanceof HTMLInputElement) return;
    this.root.querySelector("button")?.focus({ preventScroll: true });
  }
}
