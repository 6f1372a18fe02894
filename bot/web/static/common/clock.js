// A clock that ticks by itself between scenes. It rests while it is stopped or the tab is hidden.

import { el, setText } from "./dom.js";

/** @import { Clock } from "../types.js" */

const URGENT_SECONDS = 15;

export class ClockFace {
  root = el("span", { role: "timer", hidden: true });
  /** @type {() => void} Called when a countdown that was running reaches zero. */
  onZero = () => {};
  /** @type {(Clock & {at: number}) | null} */
  #time = null;
  #timer = 0;

  /** @param {Clock | null | undefined} clock */
  show(clock) {
    this.#time = clock ? { ...clock, at: Date.now() } : null;
    this.#tick();
  }

  #tick = () => {
    const time = this.#time;
    clearTimeout(this.#timer);
    this.root.toggleAttribute("hidden", !time);
    if (!time) return;
    const elapsed = Date.now() - time.at;
    const left = Math.max(0, time.seconds + time.rate * Math.floor(elapsed / 1000));
    const two = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
    const minutes =
      left < 3600 ? Math.floor(left / 60) : `${Math.floor(left / 3600)}:${two(left / 60)}`;
    setText(this.root, `${minutes}:${two(left)}`);
    this.root.classList.toggle("urgent", time.rate < 0 && left <= URGENT_SECONDS);
    if (document.hidden) document.addEventListener("visibilitychange", this.#tick, { once: true });
    else if (time.rate < 0 && !left) time.seconds > 0 && this.onZero();
    else if (time.rate) this.#timer = setTimeout(this.#tick, 1000 - (elapsed % 1000));
  };
}
