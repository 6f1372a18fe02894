// The battle screen's elements, and bringing them in line with its state.

import { chartOf, shotText } from "../board/chart.js";
import { Grid } from "../board/grid.js";
import { belongsInMenu } from "../common/bar.js";
import { el, setAttribute, setText } from "../common/dom.js";
import { Buttons } from "../common/notices.js";
import { sounds } from "../common/sounds.js";
import { Tally } from "../common/tally.js";
import { say } from "../common/words.js";
import { Ending } from "./ending.js";
import { canMark, currentHint, isCaughtUp, latestVolley, shotAt, shotsBy } from "./state.js";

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
  const hintCost = el("small");
  const soundOffer = el("button", { type: "button", class: "sound-offer" }, say("turnSoundOn"));
  const fireSalvo = el("button", { type: "button", class: "fire" }, say("fireSalvo"));
  const markWater = el("button", { type: "button", class: "mark-water" }, say("markWater"));
  const [buttons, tally, ending] = [new Buttons(), new Tally(), new Ending()];
  const latest = el("p", { class: "chips" }, ...chips);
  const news = el("div", { class: "news" }, soundOffer, latest, prompt, hintCost);
  const actions = el("div", { class: "actions" }, fireSalvo, markWater, buttons.root);
  const tools = el("div", { class: "tools" }, tally.root, actions);
  const root = el("div", { class: "stage battle" }, enemy.root, ending.root, news, tools);
  if (!is_hunt) root.append(own.root);
  root.classList.toggle("alone", is_hunt);
  root.classList.toggle("salvo", rules.salvo);
  root.classList.toggle("even", is_watching);
  const controls = { soundOffer, fireSalvo, markWater, buttons, actions };
  return { root, enemy, own, chips, prompt, hintCost, tally, ending, ...controls };
}

/**
 * Draw the state. The prompt, buttons and result wait until every shot has been animated.
 * @param {State} state
 * @param {Elements} elements
 */
export function render(state, elements) {
  const { rules, step, due } = state.game;
  for (const side of [0, 1]) renderSide(state, elements, side);
  const { root, enemy, soundOffer, fireSalvo, markWater } = elements;
  enemy.root.classList.toggle("aimable", step === "fire");
  soundOffer.toggleAttribute("hidden", !(sounds.isOnOffer && step === "fire"));
  fireSalvo.toggleAttribute("hidden", !(rules.salvo && step === "fire"));
  fireSalvo.disabled = state.picks.length !== due;
  markWater.toggleAttribute("hidden", !canMark(state.game));
  setAttribute(markWater, "aria-pressed", String(state.isMarking));
  if (step !== "over" || isCaughtUp(state)) elements.tally.show(state.game.tally ?? {});
  if (isCaughtUp(state)) renderStep(state, elements);
  else if (root.dataset.step === "over") root.dataset.step = "replay";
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
    marked: canMark(game) ? state.marked.filter((at) => chart.marks[at] === "untried") : [],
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
  const { game } = state;
  const { step, prompt, buttons, due } = game;
  const hint = currentHint(state);
  const count = game.rules.salvo && step === "fire" ? ` ${state.picks.length}/${due}` : "";
  const advice = hint && !count ? hint.text : prompt + count;
  setText(elements.prompt, step === "over" ? "" : state.isMarking ? say("howToMark") : advice);
  setText(elements.hintCost, hint?.cost ?? "");
  elements.root.classList.toggle("hinted", hint !== null);
  elements.root.classList.toggle("explaining", hint !== null || Boolean(game.is_lesson));
  elements.buttons.show(buttons.filter((one) => !belongsInMenu(one)));
  if (step === "over") elements.ending.show(game);
  setAttribute(elements.root, "data-step", step);
}

/** @param {Shot[]} shots */
function squaresIn(shots) {
  return shots.map(([square]) => square);
}
