/** Quiet sounds, synthesised so that there is nothing to download, and their vibrations. */

import { parseMove } from "../board/notation.js";
import { setting } from "./settings.js";

/** @type {AudioContext | undefined} */
let audio;

/**
 * A sine that dies away, like a struck bar.
 * @param {AudioContext} context
 * @param {number[]} tone delay, pitch in hertz, volume and length
 */
function ring(context, [delay, pitch, volume, length]) {
  const start = context.currentTime + delay;
  const oscillator = new OscillatorNode(context, { frequency: pitch });
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + 0.002);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + length);
  oscillator.connect(envelope).connect(context.destination);
  oscillator.start(start);
  oscillator.stop(start + length);
}

/**
 * Stone on wood: a few short partials that are not in tune with each other.
 * @param {number} delay
 * @param {number} pitch
 */
const knock = (delay, pitch) => [
  [delay, pitch, 0.16, 0.09],
  [delay, pitch * 2.3, 0.1, 0.05],
  [delay, pitch * 4.9, 0.06, 0.03],
  [delay, pitch * 9.4, 0.03, 0.015],
];

/**
 * @param {number} delay
 * @param {number[]} pitches
 */
const chime = (delay, ...pitches) =>
  pitches.flatMap((pitch, index) => [
    [delay + index * 0.1, pitch, 0.06, 0.7],
    [delay + index * 0.1, pitch * 4, 0.008, 0.2],
  ]);

const SOUNDS = {
  place: knock(0, 240),
  slide: knock(0.12, 205),
  mill: [...knock(0, 240), ...chime(0.06, 659, 988)],
  capture: [...knock(0.05, 300), ...knock(0.15, 410)],
  refuse: [[0, 147, 0.1, 0.16]],
  hurry: [[0, 1175, 0.04, 0.07]],
  notify: chime(0, 784, 1047),
  win: chime(0.3, 523, 659, 784, 1047),
  loss: chime(0.3, 440, 349, 294),
  draw: chime(0.3, 523, 523),
};

/** @type {Partial<Record<keyof typeof SOUNDS, number[]>>} milliseconds on and off, if not one tick */
const PULSES = { mill: [20, 60, 20], capture: [50], notify: [60, 80, 60], hurry: [80] };

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  // A browser refuses both, and complains, until the visitor has touched the page.
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (setting("vibration")) navigator.vibrate?.(PULSES[name] ?? [20]);
  if (setting("muted")) return;
  // Opening the speaker takes a while, and the first piece should not wait for that.
  if (audio || document.hidden) emit(name);
  else requestAnimationFrame(() => setTimeout(emit, 0, name));
}

/** @param {string} move */
export function sound(move) {
  const { origin, removals } = parseMove(move);
  play(removals.length ? "capture" : origin ? "slide" : "place");
}

/** @param {keyof typeof SOUNDS} name */
function emit(name) {
  const context = (audio ??= new AudioContext());
  // After a call or a locked screen, Safari's state is "interrupted", not "suspended".
  if (context.state !== "running") context.resume().catch(() => {});
  for (const tone of SOUNDS[name]) ring(context, tone);
}
