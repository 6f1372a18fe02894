// The parts of a sheet that show something, by their kind. `fields.js` has those that take input.

import { button, el, paragraphs } from "../common/dom.js";
import { calendar } from "./calendar.js";
import { icon } from "./icons.js";

/** @import { Button, Hero, Row, TableRow } from "../types.js" */
/** @import { Form } from "./fields.js" */

/** @type {Record<string, (part: any, form: Form) => HTMLElement>} */
export const PARTS = {
  hero,
  calendar,
  text: ({ lines, style }) => el("div", { class: `lines ${style}` }, ...paragraphs(lines)),
  buttons: ({ buttons }, form) => buttonRow(buttons, form),
  rows: ({ rows, style }, form) =>
    el("ul", { class: `as-${style}` }, ...rows.map((/** @type {Row} */ one) => row(one, form))),
  table: ({ rows }, form) =>
    el(
      "ol",
      { class: "card table" },
      ...rows.map((/** @type {TableRow} */ one) => line(one, form)),
    ),
  picture: ({ source, alt }) => el("img", { src: source, alt }),
  // It shows its address, since an Activity may not open links.
  link: ({ label, url }) =>
    el(
      "p",
      { class: "link" },
      el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, label),
      " ",
      el("small", {}, url),
    ),
};

/**
 * @param {Hero} card
 * @param {Form} form
 */
function hero(card, form) {
  const names = [el("p", { class: "eyebrow" }, card.reason), el("h2", {}, card.title)];
  return el(
    "div",
    { class: card.is_pinned ? "card hero pinned" : "card hero" },
    icon(card.icon),
    el("hgroup", {}, ...names, el("p", {}, card.details)),
    el("div", { class: "lines", role: "status" }, ...paragraphs(card.lines)),
    buttonRow(card.buttons, form),
  );
}

/**
 * @param {Button[]} buttons
 * @param {Form} form
 */
function buttonRow(buttons, form) {
  const made = buttons.map((one) =>
    button(one.label, () => form.press(one), { class: one.is_main && "main" }),
  );
  return el("div", { class: "buttons" }, ...made);
}

/**
 * An entry in a list. Its button holds only its name, and the styles stretch it over the whole row.
 * @param {Row} entry
 * @param {Form} form
 */
function row(entry, form) {
  const { label, about, state, is_due, is_done } = entry;
  return el(
    "li",
    { class: is_due ? "card due" : "card" },
    icon(entry.icon),
    el(
      "div",
      {},
      button(label, () => form.press(entry), { class: "name", disabled: is_done }),
      el("span", { class: is_due ? "badge" : "state" }, state),
      el("small", {}, about),
    ),
  );
}

/**
 * @param {TableRow} cells
 * @param {Form} form
 */
function line({ place, name, figure, details, is_own, offers, opens }, form) {
  const buttons = buttonRow(offers, form);
  for (const one of buttons.children) one.ariaLabel = `${one.textContent}: ${name}`;
  return el(
    "li",
    { "aria-current": is_own && "true" },
    el("span", { class: "place" }, place),
    opens
      ? button(name, () => form.press(opens), { class: "name", dir: "auto" })
      : el("bdi", {}, name),
    el("b", {}, figure),
    el("small", {}, details),
    buttons,
  );
}
