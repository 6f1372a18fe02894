// A game once the fleet is placed: firing, following the answers, and the result.

import { chartOf, MISS, nameOf, SUNK, shotText } from "./chart.js";
import { button, el, paragraphs, setText } from "./dom.js";
import { fetchSprites, Grid } from "./grid.js";
import { line } from "./line.js";
import { act, announce, Buttons, toast } from "./notices.js";
import { sounds } from "./sounds.js";
import { typingBox } from "./typing.js";
import { say } from "./words.js";

/** @import { Game, Hint, Shot } from "./types.js" */

// The pauses between shots that arrive together. A tap cuts them short.
const BEFORE_REPLY_MS = 500;
const WITHIN_TURN_MS = 320;
const AFTER_SINKING_MS = 400;
/** More shots than this, as after a long time offline, are simply shown. */
const MOST_PLAYED = 24;

const TUNES = { won: [523, 659, 784, 1047], lost: [392, 330, 262], turn: [880] };

export class Battle {
  /** @type {number[]} Squares tapped whose answers have yet to come. */
  #pending = [];
  /** @type {number[]} */
  #picks = [];
  #unsavedPicks = 0;
  /** @type {Hint | null} */
  #hint = null;
  /** How many of the game's shots are on the screen. The rest are waiting to be played. */
  #shown;
  #timer = 0;
  #step = "";

  #game;
  #enemy;
  #own;
  #chips = [el("span"), el("span")];
  #prompt = el("p", { class: "prompt" });
  #result = el("div", { class: "result" });
  #buttons = new Buttons();
  #fireSalvo = button(say("fireSalvo"), () => this.#fire(this.#picks), { class: "fire" });

  /** @param {Game} game */
  constructor(game) {
    const { rules } = game;
    this.#game = game;
    this.#shown = game.gunners.length;
    this.#enemy = new Grid(rules);
    this.#own = new Grid(rules);
    this.#enemy.onChoose = (square, isByKey) => this.#choose(square, isByKey);
    this.#enemy.root.classList.add("big");
    this.#own.root.classList.add("small");
    const example = `${rules.letters[1]}4 · ${say("status")}`;
    const about = () => ({ game: game.id, seen: game.wave ?? this.#game.gunners.length });
    const tools = el("div", { class: "tools" }, this.#result, this.#fireSalvo, this.#buttons.root);
    tools.append(typingBox(say("typeSquare"), example, about));
    const news = el(
      "div",
      { class: "news" },
      el("p", { class: "chips" }, ...this.#chips),
      this.#prompt,
    );
    const grids = game.is_hunt ? [] : [this.#own.root];
    this.root = el("div", { class: "stage" }, this.#enemy.root, news, tools, ...grids);
    this.root.classList.toggle("alone", game.is_hunt);
    this.root.classList.toggle("even", game.is_watching);
    fetchSprites(rules);
  }

  /** @param {Game} game */
  show(game) {
    const before = this.#game;
    const isNew = this.#step === "";
    this.#game = game;
    if (!this.#unsavedPicks || game.gunners.length !== before.gunners.length)
      this.#picks = game.picks;
    if (isNew || game.gunners.length !== before.gunners.length || game.prompt !== before.prompt) {
      announce(...this.#sentences(before.gunners.length), ...game.result, game.prompt);
    } else if (game.step !== before.step) announce(...game.result);
    if (game.gunners.length - this.#shown > MOST_PLAYED) this.#shown = game.gunners.length;
    if (this.#timer) this.#draw();
    else this.#play();
    if (game.next && game.next !== before.next) line.send({ do: "open", subject: game.next });
  }

  /** @param {Hint} hint */
  hint(hint) {
    this.#hint = hint;
    this.#skip();
    announce(hint.text);
    if (hint.cost) toast(hint.cost);
    this.#enemy.focus(hint.heat.best[0]);
  }

  focus() {
    if (this.#game.step === "fire") this.#enemy.focus();
    else if (this.#game.buttons[0]?.is_main) this.#buttons.focus();
  }

  /** @param {string} key */
  press(key) {
    const hint = this.#game.buttons.find((one) => one.command.do === "hint");
    if (key !== "h" || !hint) return (this.#own.hasFocus ? this.#own : this.#enemy).press(key);
    act(hint);
    return true;
  }

  leave() {
    clearTimeout(this.#timer);
  }

  // Firing

  /**
   * @param {number} square
   * @param {boolean} isByKey
   */
  #choose(square, isByKey) {
    const { rules, step, prompt, due } = this.#game;
    if (this.#timer) this.#skip();
    const mark = this.#markAt(square);
    if (step === "wait") toast(prompt);
    if (step !== "fire" || this.#pending.includes(square)) return;
    if (mark !== "untried") {
      const named = { square: nameOf(square, rules) };
      toast(mark === "crossedOff" ? say("noShipThere", named) : say("alreadyFired", named));
    } else if (!rules.salvo) this.#fire([square]);
    else if (this.#picks.includes(square)) this.#pick(this.#picks.filter((one) => one !== square));
    else if (this.#picks.length >= due) toast(say("salvoIsFull"));
    else if (!this.#pending.length) {
      this.#pick([...this.#picks, square]);
      if (isByKey && this.#picks.length === due) this.#fireSalvo.focus();
    }
  }

  /**
   * Mark the squares at once, and fire when the shots tapped before them have been answered.
   * They are dropped if by then the turn has passed, or the member has fired somewhere else.
   * @param {number[]} squares
   */
  #fire(squares) {
    const ownShots = () => this.#game.waters[1 - this.#game.own].shots.length;
    // After a dropped line, a shot can be on the grid already while its answer is still awaited.
    const ahead = this.#pending.filter((square) => this.#markAt(square) === "untried");
    const expected = ownShots() + ahead.length;
    this.#pending.push(...squares);
    this.#picks = [];
    line.send(
      () => {
        const { id, step, gunners, wave } = this.#game;
        const isOpen = squares.every((square) => this.#markAt(square) === "untried");
        // In a raid the rest of the crew fires too, and a shot at an untried square still counts.
        const hasMovedOn = wave === undefined && ownShots() !== expected;
        if (step !== "fire" || !isOpen || hasMovedOn) return null;
        return { do: "fire", game: id, seen: wave ?? gunners.length, squares };
      },
      (answer) => {
        this.#pending = this.#pending.filter((one) => !squares.includes(one));
        if (answer?.type === "refusal") this.#picks = this.#game.picks;
        if (squares.some((square) => this.#markAt(square) === "untried")) this.#draw();
      },
    );
    if (document.activeElement === this.#fireSalvo) this.#enemy.focus();
    this.#draw();
  }

  /** @param {number[]} squares */
  #pick(squares) {
    const { id, gunners } = this.#game;
    this.#picks = squares;
    this.#unsavedPicks++;
    this.#draw();
    line.send(
      () =>
        squares === this.#picks ? { do: "pick", game: id, seen: gunners.length, squares } : null,
      () => this.#unsavedPicks--,
    );
  }

  /** @param {number} square */
  #markAt(square) {
    const { waters, own, rules } = this.#game;
    return chartOf(waters[1 - own], rules).marks[square];
  }

  // Showing

  /** Put the next shot on the screen, and go on after a pause until all are there. */
  #play() {
    const { gunners, own } = this.#game;
    this.#timer = 0;
    if (this.#shown < gunners.length) {
      const gunner = gunners[this.#shown];
      const [square, outcome] = this.#shotsBy(gunner, ++this.#shown).at(-1) ?? [0, MISS];
      (gunner === own ? this.#enemy : this.#own).burst(square, outcome);
      sounds.shot(outcome);
      if (this.#shown < gunners.length) {
        const pause = gunners[this.#shown] === gunner ? WITHIN_TURN_MS : BEFORE_REPLY_MS;
        this.#timer = setTimeout(
          () => this.#play(),
          pause + (outcome === SUNK ? AFTER_SINKING_MS : 0),
        );
      }
    }
    this.#draw();
  }

  #skip() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#shown = this.#game.gunners.length;
    this.#draw();
  }

  #draw() {
    const game = this.#game;
    const { rules, own, waters } = game;
    const isCaughtUp = this.#shown >= game.gunners.length;
    const hint =
      this.#hint?.seen === game.gunners.length && game.step === "fire" ? this.#hint : null;
    for (const side of [0, 1]) {
      const [grid, gunner] = [side === own ? this.#own : this.#enemy, 1 - side];
      const volley = this.#latestVolley(gunner);
      const count = this.#shotsBy(gunner, this.#shown).length;
      const showsAfloat = isCaughtUp || (side === own && !game.is_watching);
      const chart = chartOf(waters[side], rules, count, showsAfloat);
      const waiting = waters[side].shots.slice(count).map(([square]) => square);
      const pending = [...this.#pending, ...(game.is_watching ? [] : waiting.slice(0, game.due))];
      const aiming = { pending: pending.filter((at) => chart.marks[at] === "untried") };
      const extras = side === own ? {} : { ...aiming, picked: this.#picks, heat: hint?.heat };
      grid.label(waters[side], side);
      grid.draw(chart, { latest: volley.map(([square]) => square), ...extras });
      grid.root.classList.toggle("target", game.turn === gunner);

      // Of a salvo, the line has room for only its best shot.
      const best = volley.reduce((one, other) => (other[1] >= one[1] ? other : one), volley[0]);
      const told = rules.salvo ? best : volley.at(-1);
      const chip = this.#chips[gunner === own ? 0 : 1];
      chip.className = told ? `side-${gunner} outcome-${told[1]}` : "";
      setText(chip, told ? shotText(told, waters[side], rules) : "");
    }
    this.#enemy.root.classList.toggle("aimable", game.step === "fire");
    this.#fireSalvo.hidden = !(rules.salvo && game.step === "fire");
    this.#fireSalvo.disabled = this.#picks.length !== game.due;
    if (isCaughtUp) this.#drawStep(hint);
  }

  /** @param {Hint | null} hint */
  #drawStep(hint) {
    const { step, prompt, result, buttons, is_won } = this.#game;
    const [verdict, ...figures] = result;
    const count = this.#fireSalvo.hidden ? "" : ` ${this.#picks.length}/${this.#game.due}`;
    setText(this.#prompt, verdict ?? (hint && !count ? hint.text : prompt + count));
    this.#buttons.show(buttons);
    if (step === "over")
      this.#result.replaceChildren(...paragraphs([...figures, prompt].filter(Boolean)));
    if (step === this.#step) return;
    const isNews = this.#step !== "";
    this.#step = step;
    this.root.dataset.step = step;
    this.root.classList.toggle("won", is_won === true);
    if (!isNews) return;
    if (step === "fire") sounds.tune(TUNES.turn);
    else if (is_won !== null) sounds.tune(is_won ? TUNES.won : TUNES.lost);
    if (step === "fire" && !this.root.contains(document.activeElement)) this.#enemy.focus();
    if (step === "wait" && buttons[0]?.is_main) this.#buttons.focus();
  }

  /**
   * A side's shots among the game's first `count`.
   * @param {number} gunner
   * @param {number} count
   */
  #shotsBy(gunner, count) {
    const { gunners, waters } = this.#game;
    const fired = gunners.slice(0, count).filter((one) => one === gunner).length;
    return waters[1 - gunner].shots.slice(0, fired);
  }

  /**
   * The shots of a side's latest turn on the screen.
   * @param {number} gunner
   * @returns {Shot[]}
   */
  #latestVolley(gunner) {
    const { gunners, is_hunt } = this.#game;
    const last = gunners.slice(0, this.#shown).lastIndexOf(gunner);
    const first = is_hunt ? last : gunners.slice(0, last + 1).lastIndexOf(1 - gunner) + 1;
    return last < 0 ? [] : this.#shotsBy(gunner, this.#shown).slice(first - last - 1);
  }

  /**
   * The game's shots from this one on, in words.
   * @param {number} from
   */
  #sentences(from) {
    const { gunners, waters, rules, own, is_watching, wave } = this.#game;
    return gunners.slice(from).map((gunner, n) => {
      const shot = this.#shotsBy(gunner, from + n + 1).at(-1) ?? [0, MISS];
      const shots = shotText(shot, waters[1 - gunner], rules);
      if (gunner === own && !is_watching && wave === undefined) return say("youFiredAt", { shots });
      return say("firedAt", { name: waters[gunner].caption, shots });
    });
  }
}
