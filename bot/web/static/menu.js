// The menu: the member's games, a new one with its level and rules, and their stats.

import { button, el, paragraphs, setText, stored } from "./dom.js";
import { line } from "./line.js";
import { ask } from "./notices.js";
import { say, speech } from "./words.js";

/** @import { Choice, Entry, Menu } from "./types.js" */

const OPTIONS = /** @type {const} */ (["touching", "extra_shot", "salvo"]);

export class MenuScreen {
  #games = el("section");
  #finished = el("section");
  #stats = el("section");
  #choice;
  #play = button(say("playComputer"), () => this.#start("computer"), { class: "main" });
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

    const others = el(
      "div",
      { class: "buttons" },
      button(say("playToday"), () => line.send({ do: "daily" })),
      button(say("passAndPlay"), () => this.#start("pass-and-play")),
      button(say("train"), () => line.send({ do: "open", subject: "train" })),
    );
    const fresh = el(
      "section",
      {},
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
      footer(),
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
    if (key === "n") this.#start("computer");
    return key === "n";
  }

  /** @param {string} mode */
  #start(mode) {
    line.send({ do: "start", mode, choice: { ...this.#choice } });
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
  const row = button("", () => line.send({ do: "open", subject }), { class: "entry" });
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

function footer() {
  const options = Object.entries(speech.languages).map(([code, name]) =>
    el(
      "option",
      { value: code, lang: code.replace("_", "-"), selected: code === speech.language },
      name,
    ),
  );
  const language = el("select", { "aria-label": say("language") }, ...options);
  language.addEventListener("change", () => {
    speech.chosen = language.value;
    stored.set("language", language.value);
    line.connect();
  });
  const keys = button(say("keys"), () => ask([say("keysInBattle"), say("keysInSetup")], []));
  const signOut = button(say("signOut"), () => line.send({ do: "sign-out" }));
  return el("section", { class: "buttons" }, language, keys, signOut);
}
