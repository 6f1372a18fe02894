// The menu: the member's games, a new one with its level and rules, and their stats.

import { connection } from "../common/connection.js";
import { button, el, paragraphs, setText, stored } from "../common/dom.js";
import { act, ask } from "../common/notices.js";
import { locale, say } from "../common/words.js";

/** @import { Button, Choice, Command, Entry, Menu } from "../types.js" */

const OPTIONS = /** @type {const} */ (["touching", "extra_shot", "salvo"]);

export class MenuScreen {
  #games = el("section");
  #finished = el("section");
  #stats = el("section");
  #choice;
  #play;
  #switches = OPTIONS.map((name) => el("input", { type: "checkbox", name }));

  /** @param {Menu} menu */
  constructor(menu) {
    this.#choice = { ...menu.usual };
    const rules = radios(say("rules"), menu.rule_sets, menu.usual.rule_set, (chosen) => {
      Object.assign(this.#choice, chosen.options);
      this.#drawSwitches();
    });
    const levels = radios(say("level"), menu.levels, menu.usual.level, (chosen) => {
      this.#choice.level = chosen.value;
    });
    const options = el("details", {}, el("summary", {}, say("options")));
    OPTIONS.forEach((name, index) => {
      const box = this.#switches[index];
      box.addEventListener("change", () => {
        // Salvo replaces the extra shot, so choosing either clears the other.
        if (box.checked && name !== "touching")
          this.#choice.salvo = this.#choice.extra_shot = false;
        this.#choice[name] = box.checked;
        this.#drawSwitches();
      });
      options.append(el("label", {}, box, say(name)));
    });
    const standard = menu.rule_sets.find((one) => one.value === menu.usual.rule_set)?.options;
    options.open = OPTIONS.some((name) => menu.usual[name] !== standard?.[name]);
    this.#drawSwitches();

    const [main, ...rest] = menu.buttons;
    this.#play = button(main?.label ?? "", () => main && this.#send(main.command), {
      class: "main",
    });
    const others = el(
      "div",
      { class: "buttons" },
      ...rest.map(({ label, command }) => button(label, () => this.#send(command))),
    );
    const fresh = el(
      "section",
      { hidden: !main },
      el("h2", {}, say("newGame")),
      rules,
      levels,
      options,
      this.#play,
      others,
    );
    this.root = el(
      "div",
      { class: "sheet" },
      this.#games,
      fresh,
      this.#finished,
      this.#stats,
      footer(menu.account),
      ...(menu.support ? [supportLine(menu.support)] : []),
    );
  }

  /** @param {Menu} menu */
  show({ games, finished, stats }) {
    fill(this.#games, say("yourGames"), games.map(entry));
    fill(this.#finished, say("finishedGames"), finished.map(entry));
    const figures = Object.entries(stats).map(([heading, text]) =>
      el("div", { class: "card" }, el("h3", {}, heading), ...paragraphs(text.split("\n"))),
    );
    fill(this.#stats, say("myStats"), figures);
  }

  focus() {
    (this.#games.querySelector("button") ?? this.#play).focus({ preventScroll: true });
  }

  /** @param {string} key */
  press(key) {
    if (key === "n") this.#play.click();
    return key === "n";
  }

  /** @param {Command} command One that has a `choice` gets the level and rules on the screen. */
  #send(command) {
    connection.send("choice" in command ? { ...command, choice: { ...this.#choice } } : command);
  }

  #drawSwitches() {
    OPTIONS.forEach((name, index) => {
      this.#switches[index].checked = this.#choice[name];
    });
  }
}

/**
 * A row of choices, with a line under it about the one that is chosen.
 * @template {Choice} One
 * @param {string} name
 * @param {One[]} choices
 * @param {string} value
 * @param {(chosen: One) => void} onChange
 */
function radios(name, choices, value, onChange) {
  const about = el(
    "p",
    { "aria-live": "polite" },
    choices.find((one) => one.value === value)?.about ?? "",
  );
  const labels = choices.map((one) => {
    const radio = el("input", { type: "radio", name, checked: one.value === value });
    radio.addEventListener("change", () => {
      setText(about, one.about);
      onChange(one);
    });
    return el("label", {}, radio, one.label);
  });
  return el(
    "fieldset",
    {},
    el("legend", {}, name),
    el("div", { class: "radios" }, ...labels),
    about,
  );
}

/** @param {Entry} game */
export function entry({ subject, title, details, state, is_due }) {
  const row = button("", () => connection.send({ do: "open", subject }), { class: "entry" });
  row.classList.toggle("due", is_due);
  row.append(el("b", {}, title), " ", el("small", {}, details), " ", el("span", {}, state));
  return row;
}

/**
 * Fill a section, or hide it if it has nothing. One that is unchanged keeps its focus.
 * @param {HTMLElement} section
 * @param {string} heading
 * @param {HTMLElement[]} items
 */
export function fill(section, heading, items) {
  const fresh = el("section", {}, el("h2", {}, heading), ...items);
  section.hidden = !items.length;
  if (fresh.textContent !== section.textContent) section.replaceChildren(...fresh.children);
}

/**
 * The link for reporting a problem. It shows its address, since an Activity may not open links.
 * @param {NonNullable<Menu["support"]>} support
 */
function supportLine({ label, url }) {
  const link = el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, label);
  return el("p", { class: "support" }, link, " ", el("small", {}, url));
}

/** @param {Button[]} account */
function footer(account) {
  const options = Object.entries(locale.languages).map(([code, name]) =>
    el(
      "option",
      { value: code, lang: code.replace("_", "-"), selected: code === locale.language },
      name,
    ),
  );
  const language = el("select", { "aria-label": say("language") }, ...options);
  language.addEventListener("change", () => {
    locale.chosen = language.value;
    stored.set("language", language.value);
    connection.connect();
  });
  const keys = button(say("keys"), () => ask([say("keysInBattle"), say("keysInSetup")], []));
  const others = account.map((one) => button(one.label, () => act(one)));
  return el("section", { class: "buttons" }, language, keys, ...others);
}
