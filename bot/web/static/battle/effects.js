// Shells in flight, splashes, blasts and confetti. They are drawn over the page, and take no taps.
// Only transforms and opacity are animated, so the page's own thread stays free for the next tap.

import { el } from "../common/dom.js";

/** @import { Grid } from "../board/grid.js" */

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const EASE_OUT = "cubic-bezier(0.15, 0.7, 0.3, 1)";
const CONFETTI_COLOURS = ["gold", "mint", "blue", "pink", "white"];

const layer = el("div", { class: "effects", "aria-hidden": "true" });
document.body.append(layer);

/** Whether nothing should move: the member has asked for that, or is not looking. */
export function isStill() {
  return REDUCED_MOTION.matches || document.hidden;
}

export function clearEffects() {
  layer.replaceChildren();
}

/**
 * Send a shell to a square, from the middle of the gunner's own grid or from below the window.
 * @param {Grid} from
 * @param {DOMRect} target
 * @param {number} duration
 */
export function shell(from, target, duration) {
  const start = from.root.isConnected
    ? middleOf(from.sea.getBoundingClientRect())
    : { x: innerWidth / 2, y: innerHeight };
  const end = middleOf(target);
  const [x, y] = [start.x - end.x, start.y - end.y];
  const heading = `rotate(${Math.atan2(-y, -x)}rad)`;
  const frames = [
    { transform: `translate(${x}px, ${y}px) ${heading} scale(0.6)` },
    { transform: `translate(${x / 2}px, ${y / 2}px) ${heading} scale(1.5)` },
    { transform: `translate(0, 0) ${heading} scale(0.8)` },
  ];
  play("shell", target, frames, { duration, easing: "linear" });
}

/** @param {DOMRect} square */
export function splash(square) {
  play("ring", square, spreading(2.3), { duration: 700 });
  play("ring", square, spreading(1.5), { duration: 700, delay: 140 });
  const spout = {
    transform: ["scale(0.3, 0)", "scale(1.5, 1.9)", "scale(1.7, 0.7)"],
    opacity: [1, 1, 0],
  };
  play("spout", square, spout, { duration: 620, easing: "ease-out" });
}

/** @param {DOMRect} square */
export function blast(square) {
  play("blast", square, spreading(3), { duration: 550 });
  sparks(square, 7, 1.7);
}

/**
 * Blow a ship up from end to end, shake its grid, and name it on a ribbon over the grid's heading.
 * @param {Grid} grid
 * @param {DOMRect[]} squares The ship's, starting with the one that was hit.
 * @param {string} words
 * @param {boolean} isOwn
 */
export function sinking(grid, squares, words, isOwn) {
  if (isStill()) return;
  const sea = grid.sea.getBoundingClientRect();
  const roomAbove = sea.top - grid.root.getBoundingClientRect().top;
  play("ring shock", squares[0], spreading(7), { duration: 900 });
  sparks(squares[0], 10, 3);
  squares.forEach((square, n) => {
    play("blast", square, spreading(n ? 2.4 : 3.6), { duration: 600, delay: 110 * n });
  });
  const jolts = [0, -4, 4, -3, 2, -1, 0].map((by) => `translate(${by}px, ${-by / 2}px)`);
  grid.sea.animate({ transform: jolts }, 380);
  if (roomAbove < 30) return;
  const strip = new DOMRect(sea.left, sea.top - roomAbove, sea.width, roomAbove - 2);
  const unfurling = [
    { transform: "scale(0.3, 0.8)", opacity: 0 },
    { transform: "scale(1.04)", opacity: 1, offset: 0.1 },
    { transform: "scale(1)", opacity: 1, offset: 0.16 },
    { transform: "scale(1)", opacity: 1, offset: 0.88 },
    { transform: "scale(1)", opacity: 0 },
  ];
  const timing = { duration: 1700, easing: "linear" };
  play(isOwn ? "ribbon own" : "ribbon", strip, unfurling, timing)?.append(words);
}

export function confetti() {
  for (let n = 0; n < 28; n++) {
    const piece = new DOMRect(innerWidth * Math.random(), -20, 8, 13);
    const [drift, spin] = [160 * (Math.random() - 0.5), 1400 * (Math.random() - 0.5)];
    const falling = {
      transform: [
        "translate(0, 0) rotate(0deg)",
        `translate(${drift}px, ${innerHeight * 0.8}px) rotate(${spin}deg)`,
      ],
      opacity: [1, 1, 1, 0],
    };
    const timing = { duration: 1400 + 1000 * Math.random(), delay: 18 * n, easing: "ease-in" };
    const colour = `var(--${CONFETTI_COLOURS[n % CONFETTI_COLOURS.length]})`;
    play("confetti", piece, falling, timing)?.style.setProperty("background", colour);
  }
}

/**
 * @param {DOMRect} square
 * @param {number} count
 * @param {number} reach In squares.
 */
function sparks(square, count, reach) {
  for (let n = 0; n < count; n++) {
    const heading = `rotate(${(n + Math.random()) / count}turn)`;
    const distance = square.width * reach * (0.6 + 0.4 * Math.random());
    const flying = {
      transform: [`${heading} translateX(0)`, `${heading} translateX(${distance}px)`],
      opacity: [1, 1, 0],
    };
    play("spark", square, flying, { duration: 650 });
  }
}

/** @param {number} size In squares. */
function spreading(size) {
  return { transform: ["scale(0.3)", `scale(${size})`], opacity: [1, 0.9, 0] };
}

/**
 * Animate a new element over a part of the window, and remove it afterwards.
 * @param {string} look Its classes in effects.css.
 * @param {DOMRect} place
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing
 */
function play(look, { left, top, width, height }, frames, timing) {
  if (isStill()) return null;
  const element = layer.appendChild(el("i", { class: look }));
  element.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  element.animate(frames, { easing: EASE_OUT, ...timing }).onfinish = () => element.remove();
  return element;
}

/** @param {DOMRect} bounds */
function middleOf({ left, top, width, height }) {
  return { x: left + width / 2, y: top + height / 2 };
}
