// The battle screen's elements, and bringing them in line with its state.

import { chartOf, shotText } from "../board/chart.js";
import { Grid } from "../board/grid.js";
import { el, paragraphs, setText } from "../common/dom.js";
import { Buttons } from "../common/notices.js";
import { say } from "../common/words.js";
import { currentHint, isCaughtUp, latestVolley, shotAt, shotsBy } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { Game, Shot } from "../types.js" */

/** @typedef {ReturnType<typeof createElements>} Elements */

/** @param {Game} game */
export function createElements({ rules, is_hunt, is_watching }) {
  const [enemy, own] = [new Grid(rules), new Grid(rules)];
  enemy.root.classList.add("big");
  own.root.classList.add("small");
  /** Each side's latest shot in words, the member's first. */
  const chips = [el("span"), el("span")];
  const prompt = el("p", { class: "prompt" });
  const result = el("div", { class: "result" });
  const fireSalvo = el("button", { type: "button", class: "fire" }, say("fireSalvo"));
  const buttons = new Buttons();
  const tools = el("div", { class: "tools" }, result, fireSalvo, buttons.root);
  const news = el("div", { class: "news" }, el("p", { class: "chips" }, ...chips), prompt);
  const root = el("div", { class: "stage" }, enemy.root, news, tools);
  if (!is_hunt) root.append(own.root);
  root.classList.toggle("alone", is_hunt);
  root.classList.toggle("even", is_watching);
  return { root, enemy, own, chips, prompt, result, fireSalvo, buttons, tools };
}

/**
 * Draw the state. The prompt, buttons and result wait until every shot has been animated.
 * @param {State} state
 * @param {Elements} elements
 */
export function render(state, elements) {
  const { rules, step, due } = state.game;
  for (const side of [0, 1]) renderSide(state, elements, side);
  elements.enemy.root.classList.toggle("aimable", step === "fire");
  elements.fireSalvo.hidden = !(rules.salvo && step === "fire");
  elements.fireSalvo.disabled = state.picks.length !== due;
  if (isCaughtUp(state)) renderStep(state, elements);
  // The count of squares to pick is the last salvo's until its answer and the reply have shown.
  if (rules.salvo && (state.pending.length || !isCaughtUp(state))) {
    setText(elements.prompt, say("firing"));
  }
}

/**
 * The shots that an earlier scene did not have, as sentences for a screen reader.
 * @param {Game} game
 * @param {Game} before
 */
export function describeShots(game, before) {
  const { gunners, waters, rules, own, is_watching, has_crew } = game;
  const known = [0, 1].map((gunner) => before.waters[1 - gunner].shots.length);
  return gunners.flatMap((gunner, index) => {
    if (known[gunner]-- > 0) return [];
    const shots = shotText(shotAt(game, index), waters[1 - gunner], rules);
    if (gunner === own && !is_watching && !has_crew) return say("youFiredAt", { shots });
    return say("firedAt", { name: waters[gunner].caption, shots });
  });
}

/**
 * Draw one side's grid, and the latest shot that was fired at it.
 * @param {State} state
 * @param {Elements} elements
 * @param {number} side
 */
function renderSide(state, elements, side) {
  const { game } = state;
  const [waters, gunner, isOwn] = [game.waters[side], 1 - side, side === game.own];
  const volley = latestVolley(state, gunner);
  const count = shotsBy(game, gunner, state.shown).length;
  const showsAfloat = isCaughtUp(state) || (isOwn && !game.is_watching);
  const chart = chartOf(waters, game.rules, count, showsAfloat);
  const unshown = game.is_watching ? [] : waters.shots.slice(count, count + game.due);
  const aim = {
    pending: [...state.pending, ...squaresIn(unshown)].filter(
      (at) => chart.marks[at] === "untried",
    ),
    picked: state.picks,
    heat: currentHint(state)?.heat,
  };
  const grid = isOwn ? elements.own : elements.enemy;
  grid.label(waters, side);
  grid.draw(chart, { latest: squaresIn(volley), ...(isOwn ? {} : aim) });
  grid.root.classList.toggle("target", game.turn === gunner);

  // Of a salvo, the line has room for only its best shot.
  const best = volley.reduce((one, other) => (other[1] >= one[1] ? other : one), volley[0]);
  const told = game.rules.salvo ? best : volley.at(-1);
  const chip = elements.chips[isOwn ? 1 : 0];
  chip.className = told ? `side-${gunner} outcome-${told[1]}` : "";
  setText(chip, told ? shotText(told, waters, game.rules) : "");
}

/**
 * @param {State} state
 * @param {Elements} elements
 */
function renderStep(state, elements) {
  const { step, prompt, result, buttons, is_won, due } = state.game;
  const [verdict, ...figures] = result;
  const hint = currentHint(state);
  const count = elements.fireSalvo.hidden ? "" : ` ${state.picks.length}/${due}`;
  setText(elements.prompt, verdict ?? (hint && !count ? hint.text : prompt + count));
  elements.buttons.show(buttons);
  if (step === "over")
    elements.result.replaceChildren(...paragraphs([...figures, prompt].filter(Boolean)));
  if (elements.root.dataset.step !== step) elements.root.dataset.step = step;
  elements.root.classList.toggle("won", is_won === true);
}

/** @param {Shot[]} shots */
function squaresIn(shots) {
  return shots.map(([square]) => square);
}
