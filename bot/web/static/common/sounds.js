// Sounds, made on the spot so that there is nothing to download, and vibration.
// Sound starts switched off, and is offered once. Vibration starts on.

import { stored } from "./dom.js";

const LONGEST_SOUND_MS = 2000;

/** @type {AudioContext | null} */
let audio = null;
let restTimer = 0;

export const sounds = {
  isOn: stored.get("sound") === "on",
  /** Whether the member has yet to choose, by the switch or by firing without it. */
  isOnOffer: stored.get("sound") === null,
  /** @type {() => void} */
  onToggle: () => {},

  toggle() {
    [this.isOn, this.isOnOffer] = [!this.isOn, false];
    stored.set("sound", this.isOn ? "on" : "off");
    this.tune([660]);
    this.onToggle();
  },

  endOffer() {
    if (this.isOnOffer) stored.set("sound", "off");
    this.isOnOffer = false;
  },

  /**
   * A hiss for a miss, a thud for a hit, and a long rumble for a sinking.
   * @param {number} outcome
   */
  shot(outcome) {
    const context = this.isOn && audioContext();
    if (!context) return;
    const [hertz, seconds, volume] = [
      [2400, 0.35, 0.15],
      [500, 0.45, 0.8],
      [300, 1.3, 1],
    ][outcome];
    const buffer = context.createBuffer(1, context.sampleRate * seconds, context.sampleRate);
    buffer.getChannelData(0).forEach((_, n, samples) => {
      samples[n] = Math.random() * 2 - 1;
    });
    const noise = new AudioBufferSourceNode(context, { buffer });
    const filter = new BiquadFilterNode(context, { frequency: hertz });
    filter.frequency.exponentialRampToValueAtTime(hertz / 5, context.currentTime + seconds);
    noise.connect(filter).connect(fading(context, volume, 0, seconds));
    noise.start();
  },

  /** @param {number[]} notes In hertz. */
  tune(notes) {
    const context = this.isOn && audioContext();
    if (!context) return;
    notes.forEach((frequency, n) => {
      const note = new OscillatorNode(context, { type: "triangle", frequency });
      note.connect(fading(context, 0.2, n * 0.14, 0.5));
      note.start(context.currentTime + n * 0.14);
      note.stop(context.currentTime + n * 0.14 + 0.5);
    });
  },
};

export const vibration = {
  isPossible: "vibrate" in navigator && navigator.maxTouchPoints > 0,
  isOn: stored.get("vibration") !== "off",

  toggle() {
    this.isOn = !this.isOn;
    stored.set("vibration", this.isOn ? "on" : "off");
  },

  /**
   * Nothing for a miss, a tap for a hit, and a shudder for a sinking.
   * @param {number} outcome
   */
  shot(outcome) {
    if (this.isPossible && this.isOn && outcome)
      navigator.vibrate(outcome > 1 ? [70, 40, 140] : 35);
  },
};

// iOS starts sound only during a tap, and a shot's sound comes later, with the server's answer.
for (const gesture of ["touchend", "click", "keydown"])
  document.addEventListener(gesture, () => sounds.isOn && audioContext(), { capture: true });

document.addEventListener("visibilitychange", () => document.hidden && audio?.suspend());

/** The audio, running. In a hidden tab it runs only for as long as a sound takes. */
function audioContext() {
  audio ??= new AudioContext();
  audio.resume();
  clearTimeout(restTimer);
  restTimer = setTimeout(() => document.hidden && audio?.suspend(), LONGEST_SOUND_MS);
  return audio;
}

/**
 * @param {AudioContext} context
 * @param {number} volume
 * @param {number} delay
 * @param {number} seconds
 */
function fading(context, volume, delay, seconds) {
  const node = new GainNode(context);
  node.gain.setValueAtTime(volume, context.currentTime + delay);
  node.gain.exponentialRampToValueAtTime(0.001, context.currentTime + delay + seconds);
  node.connect(context.destination);
  return node;
}
