import { settings } from "./settings";

/** Each sound is a few notes of [start in seconds, pitch in hertz, length in seconds, volume]. */
type Note = readonly [number, number, number, number];

const SOUNDS = {
  step: [
    [0, 620, 0.05, 0.16],
    [0, 1480, 0.025, 0.06],
  ],
  hit: [
    [0, 420, 0.08, 0.22],
    [0.07, 900, 0.05, 0.14],
  ],
  dice: [
    [0, 1700, 0.03, 0.07],
    [0.06, 2100, 0.025, 0.06],
    [0.1, 1500, 0.03, 0.07],
    [0.18, 1900, 0.03, 0.04],
  ],
  cube: [
    [0, 392, 0.25, 0.08],
    [0.12, 523, 0.3, 0.08],
  ],
  refuse: [[0, 190, 0.14, 0.1]],
  win: [
    [0, 523, 0.3, 0.07],
    [0.12, 659, 0.3, 0.07],
    [0.24, 784, 0.55, 0.07],
  ],
  lose: [
    [0, 392, 0.35, 0.06],
    [0.18, 330, 0.55, 0.06],
  ],
} satisfies Record<string, Note[]>;

let audio: AudioContext | undefined;

/** iOS lets sound start, or start again after a call, only during a gesture. */
function wake(): void {
  if (!settings.sound.peek()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}
for (const gesture of ["pointerup", "touchend", "keyup"]) {
  globalThis.addEventListener?.(gesture, wake, true);
}
// After the click has done its work, which may be to turn the sound on.
globalThis.addEventListener?.("click", wake);

export function playSound(name: keyof typeof SOUNDS): void {
  if (!settings.sound.peek() || !audio) return;
  for (const [offset, pitch, length, volume] of SOUNDS[name]) {
    const start = audio.currentTime + offset;
    const tone = new OscillatorNode(audio, { frequency: pitch });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume, start + 0.002);
    envelope.gain.exponentialRampToValueAtTime(0.0005, start + length);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
