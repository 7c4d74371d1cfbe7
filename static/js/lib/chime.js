import { recall } from "./storage.js";

let audio;

export function chime(frequencies = [660, 880], wanted = recall("sound", false)) {
  if (!wanted) return;
  audio ??= new AudioContext();
  audio.resume();
  frequencies.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.12;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}
