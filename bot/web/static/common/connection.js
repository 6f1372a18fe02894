// The socket to the bot. It sends one command at a time, and comes back by itself when it drops.

import { base } from "./address.js";
import { storedInTab } from "./dom.js";

/** @import { Command, Message } from "../types.js" */

/**
 * @typedef {object} Job
 * @property {Command | (() => Command | null)} command A function is called only when its turn
 *   comes, so that it can go by the answers before it. It returns null to send nothing.
 * @property {(answer: Message | null) => void} [done] Gets null if nothing was answered.
 * @property {() => boolean} [isMoot] Whether it is done already, or a later job has replaced it.
 * @property {boolean} [wasDelayed] Whether it has had to wait for a new socket.
 * @property {boolean} [wasSent] Whether it may have reached the server on an earlier socket.
 * @property {boolean} [isRoutine] Whether the page sends it by itself, so that it needs no report.
 */

const PING_MS = 10_000;
const QUICK_MS = 5000;
const SLOW_MS = 30_000;
const LONGEST_RETRY_MS = 4000;

/** These change nothing or name the state that they were chosen from, so a repeat is harmless. */
const REPEATABLE = [
  "open",
  "fire",
  "pick",
  "type",
  "train-square",
  "train-typed",
  "arrange",
  "shuffle",
  "confirm",
  "resign",
];
const ANSWERED_BY_CLOSING = ["sign-out", "erase-yes"];
const QUICK = ["fire", "pick", "ping"];

export const SIGNED_OUT = 4401;
export const REPLACED = 4409;

class Connection {
  /** @type {() => object} */
  hello = () => ({});
  /** @type {() => Command} What to send first on each new socket. */
  opening = () => ({ do: "ping" });
  /** @type {(message: Message) => void} */
  onMessage = () => {};
  /** @type {(code: number) => void} */
  onClose = () => {};
  /** @type {(isCertain: boolean) => void} An action was not carried out, or may not have been. */
  onLost = () => {};

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Job[]} */
  #waiting = [];
  /** @type {(Job & {command: Command}) | null} */
  #sent = null;
  #isReady = false;
  /** True before the first `connect`, and after the server has said not to come back. */
  #isStopped = true;
  #failures = 0;
  #timer = 0;
  /** Whether the page was reloaded while an action had no answer. */
  #wasInterrupted = storedInTab.get("unanswered") === "true";

  connect() {
    this.#disconnect();
    this.#isStopped = false;
    const address = new URL("socket", base);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onopen = () => socket.send(JSON.stringify(this.hello()));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#drop(event.code);
    this.#socket = socket;
    this.#after(2 * QUICK_MS, () => this.#drop(0));
  }

  /**
   * @param {Job["command"]} command
   * @param {Job["done"]} [done]
   * @param {Job["isMoot"]} [isMoot]
   */
  send(command, done, isMoot) {
    this.#waiting.push({ command, done, isMoot, wasDelayed: !this.#isReady });
    this.#sendNext();
  }

  /** Close the socket, and stay closed until the next `connect`. */
  stop() {
    this.#disconnect();
    this.#isStopped = true;
  }

  /** Give up on the actions that have yet to be sent. */
  dropWaiting() {
    for (const job of this.#waiting.splice(0)) this.#finish(job, null, true);
    this.#noteUnanswered();
  }

  /** Find out now whether the connection still works, as when a phone wakes up. */
  check() {
    if (this.#isStopped) return;
    if (!this.#socket) this.connect();
    else if (this.#isReady && !this.#sent) {
      this.#waiting.push({ command: { do: "ping" }, isRoutine: true });
      this.#sendNext();
    }
  }

  /** @param {Message} message */
  #receive(message) {
    const answered = message.is_answer ? this.#sent : null;
    if (answered) this.#failures = 0;
    try {
      this.onMessage(message);
      if (message.type === "welcome" && message.is_signed_in && this.#socket) this.#begin();
      if (answered) this.#finish(answered, message, Boolean(message.was_ignored));
    } finally {
      if (answered) this.#sent = null;
      this.#sendNext();
    }
  }

  #begin() {
    this.#isReady = true;
    this.#waiting.unshift({ command: this.opening(), isRoutine: true });
    if (this.#wasInterrupted) this.onLost(false);
    this.#wasInterrupted = false;
  }

  #sendNext() {
    while (this.#isReady && !this.#sent) {
      const job = this.#waiting.shift();
      if (!job) {
        this.#after(PING_MS, () => this.check());
        break;
      }
      const command = typeof job.command === "function" ? job.command() : job.command;
      if (command) {
        this.#sent = { ...job, command };
        this.#socket?.send(JSON.stringify(command));
        this.#after(QUICK.includes(command.do) ? QUICK_MS : SLOW_MS, () => this.#drop(0));
      } else this.#finish(job, null, true);
    }
    this.#noteUnanswered();
  }

  /**
   * End a job, and report it if it came to nothing after a break in the connection.
   * @param {Job} job
   * @param {Message | null} answer
   * @param {boolean} cameToNothing
   */
  #finish(job, answer, cameToNothing) {
    if (cameToNothing && job.wasDelayed && !job.isMoot?.()) this.onLost(!job.wasSent);
    job.done?.(answer);
  }

  #noteUnanswered() {
    const isAction = (/** @type {Job | null} */ job) =>
      job && !job.isRoutine && (typeof job.command === "function" || job.command.do !== "open");
    const isUnanswered = this.#wasInterrupted || [this.#sent, ...this.#waiting].some(isAction);
    storedInTab.set("unanswered", String(isUnanswered));
  }

  /** @param {number} code Why the socket closed, or 0 if it fell silent. */
  #drop(code) {
    this.#disconnect();
    this.#isStopped = code === SIGNED_OUT || code === REPLACED;
    if (this.#isStopped) this.dropWaiting();
    else {
      // The wait is partly random, so that a restarted bot is not met by every page at once.
      const wait = Math.min(200 * 2 ** this.#failures++, LONGEST_RETRY_MS);
      this.#after(wait * (0.5 + Math.random() / 2), () => this.connect());
    }
    this.onClose(code);
  }

  #disconnect() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
      this.#socket.close();
    }
    const unanswered = this.#sent;
    this.#socket = this.#sent = null;
    this.#isReady = false;
    this.#waiting = this.#waiting.filter((job) => !job.isRoutine);
    for (const job of this.#waiting) job.wasDelayed = true;
    if (!unanswered || unanswered.isRoutine) return;
    const job = { ...unanswered, wasDelayed: true, wasSent: true };
    if (REPEATABLE.includes(job.command.do)) this.#waiting.unshift(job);
    else this.#finish(job, null, !ANSWERED_BY_CLOSING.includes(job.command.do));
  }

  /**
   * @param {number} ms
   * @param {() => void} work Replaces whatever was to happen next.
   */
  #after(ms, work) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, ms);
  }
}

export const connection = new Connection();
