// The box that takes a square, a salvo, a fleet or `status`. The server reads what is typed.

import { el, lineForm } from "./dom.js";
import { line } from "./line.js";

const MOST_CHARACTERS = 800;

/**
 * @param {string} label
 * @param {string} example
 * @param {() => {game: number | null, seen: number}} about What the text will be taken to be for.
 */
export function typingBox(label, example, about) {
  const input = el("input", {
    "aria-label": label,
    title: label,
    placeholder: example,
    maxlength: MOST_CHARACTERS,
  });
  return lineForm(input, (text) => {
    input.value = "";
    line.send(
      () => ({ do: "type", text, ...about() }),
      (answer) => {
        if (answer?.type === "refusal" && !input.value) input.value = text;
      },
    );
  });
}
