// The box that takes a square, a salvo, a fleet or `status`. The server reads what is typed.

import { connection } from "./connection.js";
import { button, el, lineForm } from "./dom.js";

/** @import { Command } from "../types.js" */

const MOST_CHARACTERS = 800;

/**
 * The box, after the icon that reveals it on a touch screen.
 * @param {string} label
 * @param {string} example
 * @param {() => Command} command What to send the text with.
 */
export function typingBox(label, example, command) {
  const input = el("input", {
    "aria-label": label,
    title: label,
    placeholder: example,
    maxlength: MOST_CHARACTERS,
  });
  const form = lineForm(input, (text) => {
    input.value = "";
    connection.send(
      () => ({ ...command(), text }),
      (answer) => {
        if (answer?.type === "refusal" && !input.value) input.value = text;
      },
    );
  });
  const reveal = () => {
    const isOpen = icon.getAttribute("aria-expanded") !== "true";
    icon.setAttribute("aria-expanded", String(isOpen));
    if (isOpen) input.focus();
  };
  const icon = button("", reveal, {
    class: "icon keyboard",
    "aria-label": label,
    "aria-expanded": "false",
  });
  return [icon, form];
}
