// The socket to the bot. It sends one command at a time, and comes back by itself when it drops.

/** @import { Command, Message } from "../types.js" */

/**
 * @typedef {object} Job
 * @property {Command | (() => Command | null)} command A function is called only when its turn
 *   comes, so that it can go by the answers before it. It returns null to send nothing.
 * @property {(answer: Message | null) => void} [done] Gets null if nothing was answered.
 */

const PING_MS = 10_000;
const QUICK_MS = 5000;
const SLOW_MS = 30_000;
const LONGEST_RETRY_MS = 4000;

/** These name the state that they were chosen from, so the server ignores a repeat. */
const REPEATABLE = [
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

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Job[]} */
  #waiting = [];
  /** @type {{command: Command, done?: Job["done"]} | null} */
  #sent = null;
  #isReady = false;
  /** True before the first `connect`, and after the server has said not to come back. */
  #isStopped = true;
  #failures = 0;
  #timer = 0;

  connect() {
    this.#disconnect();
    this.#isStopped = false;
    const address = new URL("socket", location.href);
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
   */
  send(command, done) {
    this.#waiting.push({ command, done });
    this.#sendNext();
  }

  /** Find out now whether the connection still works, as when a phone wakes up. */
  check() {
    if (this.#isStopped) return;
    if (!this.#socket) this.connect();
    else if (this.#isReady && !this.#sent) this.send({ do: "ping" });
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "welcome" && message.is_signed_in) {
      this.#isReady = true;
      this.#waiting.unshift({ command: this.opening() });
    }
    const answered = message.is_answer ? this.#sent : null;
    if (answered) this.#failures = 0;
    try {
      this.onMessage(message);
      answered?.done?.(message);
    } finally {
      if (answered) this.#sent = null;
      this.#sendNext();
    }
  }

  #sendNext() {
    while (this.#isReady && !this.#sent) {
      const job = this.#waiting.shift();
      if (!job) return this.#after(PING_MS, () => this.check());
      const command = typeof job.command === "function" ? job.command() : job.command;
      if (command) {
        this.#sent = { command, done: job.done };
        this.#socket?.send(JSON.stringify(command));
        this.#after(QUICK.includes(command.do) ? QUICK_MS : SLOW_MS, () => this.#drop(0));
      } else job.done?.(null);
    }
  }

  /** @param {number} code Why the socket closed, or 0 if it fell silent. */
  #drop(code) {
    this.#disconnect();
    this.#isStopped = code === SIGNED_OUT || code === REPLACED;
    if (this.#isStopped) {
      for (const job of this.#waiting.splice(0)) job.done?.(null);
    } else {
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
    if (unanswered && REPEATABLE.includes(unanswered.command.do)) this.#waiting.unshift(unanswered);
    else unanswered?.done?.(null);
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
