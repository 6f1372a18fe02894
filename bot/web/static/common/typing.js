// The box that takes a square, a salvo, a fleet or `status`. The server reads what is typed.

import { connection } from "./connection.js";
import { el, lineForm } from "./dom.js";

/** @import { Command } from "../types.js" */

const MOST_CHARACTERS = 800;

/**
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
  return lineForm(input, (text) => {
    input.value = "";
    connection.send(
      () => ({ ...command(), text }),
      (answer) => {
        if (answer?.type === "refusal" && !input.value) input.value = text;
      },
    );
  });
}
