// Telling the member something: through a screen reader, in a toast, or in a dialog.

import { connection } from "./connection.js";
import { button, el, paragraphs, setText } from "./dom.js";
import { say } from "./words.js";

/** @import { Button } from "../types.js" */

const TOAST_MS = 5000;

const liveRegion = el("div", { class: "unseen", role: "log", "aria-live": "polite" });
const toastBox = el("div", { class: "toast", role: "alert" });
let toastTimer = 0;

export const noticeElements = [liveRegion, toastBox];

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
  toastTimer = setTimeout(() => toastBox.replaceChildren(), Math.max(TOAST_MS, 70 * text.length));
}

/**
 * @param {string[]} lines
 * @param {Button[]} choices
 * @param {string | null} link One to show in a box, with a button that copies it.
 */
export function ask(lines, choices, link = null) {
  const text = el("div", { id: "question", tabindex: 0 }, ...paragraphs(lines));
  const box = el("dialog", { "aria-labelledby": "question" }, text);
  const way = choices.length && !link ? say("cancel") : say("close");
  const row = el("div", { class: "buttons" }, ...choices.map((one) => buttonFor(() => one)));
  row.append(button(way, () => {}, { autofocus: true }));
  row.addEventListener("click", (event) => event.target !== row && box.close());
  box.addEventListener("close", () => box.remove());
  if (link) box.append(copyBox(link));
  box.append(row);
  document.body.append(box);
  box.showModal();
}

/** @param {string} link */
function copyBox(link) {
  const input = el("input", { readonly: true, value: link, "aria-label": say("copy") });
  const copy = button(say("copy"), async () => {
    input.select(); // Without HTTPS there is no clipboard, so it is left ready to copy by hand.
    await navigator.clipboard?.writeText(link).then(
      () => setText(copy, say("copied")),
      () => {},
    );
  });
  copy.classList.add("main");
  return el("div", { class: "copy" }, input, copy);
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
