// The parts of a sheet that take input, and the form that holds their values.

import { connection } from "../common/connection.js";
import { el, lineForm, setText } from "../common/dom.js";
import { act } from "../common/notices.js";
import { icon } from "./icons.js";

/** @import { Button, Choice, Command, Field, Value } from "../types.js" */

const MOST_CHARACTERS = 100;

export class Form {
  /** @type {Map<string, Value>} */
  #values = new Map();
  #onRefused;

  /** @param {() => void} onRefused Puts the fields back as the server last had them. */
  constructor(onRefused) {
    this.#onRefused = onRefused;
  }

  /**
   * Add a field, and return the value to show. One that sends its changes has the server's.
   * @param {Field} field
   */
  add({ name, value, sends }, isKept = !sends) {
    if (!(isKept && this.#values.has(name))) this.#values.set(name, value);
    return /** @type {Value} */ (this.#values.get(name));
  }

  /**
   * @param {Field} field
   * @param {Value} value
   */
  change({ name, sends }, value, isSent = true) {
    this.#values.set(name, value);
    if (!(sends && isSent)) return;
    connection.send(
      filled(sends.command, () => value),
      (answer) => (!answer || answer.type === "refusal") && this.#onRefused(),
    );
  }

  /** @param {Button} pressed */
  press(pressed) {
    act({ ...pressed, command: filled(pressed.command, (name) => this.#values.get(name)) });
  }
}

/**
 * @param {Command} command
 * @param {(name: string) => Value | undefined} valueFor Gives each field that is null.
 * @returns {Command}
 */
function filled(command, valueFor) {
  const fields = Object.entries(command).map(([name, value]) => [name, value ?? valueFor(name)]);
  return Object.fromEntries(fields);
}

/** @type {Record<string, (field: any, form: Form) => HTMLElement>} */
export const FIELDS = {
  choice: (field, form) => (field.style === "menu" ? menu : radios)(field, form),
  switch: toggle,
  "text-box": textBox,
};

/**
 * @param {Choice} field
 * @param {Form} form
 */
function radios(field, form) {
  const { name, options, style } = field;
  const chosen = form.add(field);
  const about = el("small", {}, options.find((one) => one.value === chosen)?.about ?? "");
  const labels = options.map((one) => {
    const radio = el("input", {
      type: "radio",
      name,
      value: one.value,
      checked: one.value === chosen,
    });
    radio.addEventListener("change", () => {
      setText(about, one.about);
      form.change(field, one.value);
    });
    if (style === "chips") return el("label", {}, radio, one.label);
    const words = el("span", {}, el("b", {}, one.label), " ", el("small", {}, one.about));
    return el("label", { class: "card" }, radio, icon(one.icon), words);
  });
  const legend = el("legend", { class: "eyebrow" }, field.label);
  const list = el("div", { class: `options as-${style}` }, ...labels);
  return el("fieldset", {}, legend, list, style === "chips" ? about : "");
}

/**
 * @param {Choice} field
 * @param {Form} form
 */
function menu(field, form) {
  const { name, options } = field;
  const chosen = form.add(field);
  const listed = options.map((one) =>
    el("option", { value: one.value, selected: one.value === chosen }, one.label),
  );
  const select = el("select", { name, "aria-label": field.label }, ...listed);
  select.addEventListener("change", () => form.change(field, options[select.selectedIndex].value));
  return el("label", { class: "field" }, el("span", { class: "eyebrow" }, field.label), select);
}

/**
 * @param {Field} field
 * @param {Form} form
 */
function toggle(field, form) {
  const { name, label, about } = field;
  const box = el("input", { type: "checkbox", role: "switch", name, checked: form.add(field) });
  box.addEventListener("change", () => form.change(field, box.checked));
  const words = el("span", {}, el("b", {}, label), " ", el("small", {}, about));
  return el("label", { class: "card switch" }, words, box);
}

/**
 * A line of text. If it sends anything, that is by Enter or by its button.
 * @param {Field} field
 * @param {Form} form
 */
function textBox(field, form) {
  const { name, label, about, sends } = field;
  const input = el("input", { id: name, name, maxlength: MOST_CHARACTERS });
  input.value = String(form.add(field, true));
  input.addEventListener("input", () => form.change(field, input.value, false));
  const send = sends ? [el("button", {}, sends.label)] : [];
  return el(
    "div",
    { class: "field" },
    el("label", { class: "eyebrow", for: name }, label),
    lineForm(input, (text) => form.change(field, text), ...send),
    el("small", {}, about),
  );
}
