// A month of dailies, a week to a row. Each day that has closed is a button that plays it.

import { button, el } from "../common/dom.js";

/** @import { Calendar, CalendarDay } from "../types.js" */
/** @import { Form } from "./fields.js" */

/**
 * @param {Calendar} month
 * @param {Form} form
 */
export function calendar({ weekdays, first_weekday, days, key }, form) {
  const cells = days.map((day) => cell(day, form));
  cells[0]?.style.setProperty("grid-column", `${first_weekday + 1}`);
  const meanings = Object.entries(key).map(([name, label]) => el("span", { class: name }, label));
  return el(
    "div",
    { class: "card calendar" },
    ...weekdays.map((name) => el("small", { "aria-hidden": "true" }, name)),
    ...cells,
    el("p", { "aria-hidden": "true" }, ...meanings),
  );
}

/**
 * @param {CalendarDay} day
 * @param {Form} form
 */
function cell(day, form) {
  const result = day.shots !== null && (day.is_ranked ? "ranked" : "replayed");
  const made = button("", () => form.press(day), {
    class: [day.rule_set, result, day.made_par && "par"].filter(Boolean).join(" "),
    "aria-label": day.label,
    disabled: !day.is_open,
  });
  made.append(el("small", {}, `${day.date}`), el("b", {}, `${day.shots ?? ""}`));
  return made;
}
