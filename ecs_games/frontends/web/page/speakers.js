// Play the sounds and the tune that Python has made.
import { fromPython } from "./dom.js";

export class Speakers {
  /** @type {AudioContext | null} */
  context = null;
  /** @type {Map<number, Promise<AudioBuffer>>} */
  sounds = new Map();
  /** @type {GainNode | null} */
  music = null;

  /** A browser allows sound only from within a touch or a key press. Says whether there can be any. */
  wake() {
    // Without this, iOS is silent whenever its ringer is off.
    const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (
      /** @type {unknown} */ (navigator)
    );
    if (audioSession) audioSession.type = "playback";
    this.context ??= window.AudioContext ? new AudioContext() : null;
    this.context?.resume();
    return this.context !== null;
  }

  /** @param {number} number @param {any} wav */
  keep(number, wav) {
    if (this.context) this.sounds.set(number, this.context.decodeAudioData(fromPython(wav).slice().buffer));
  }

  /** @param {number} number @param {number} volume */
  play(number, volume, loop = false) {
    const { context } = this;
    if (!context) return null;
    const gain = new GainNode(context, { gain: volume });
    gain.connect(context.destination);
    this.sounds.get(number)?.then((buffer) => {
      const source = new AudioBufferSourceNode(context, { buffer, loop });
      source.connect(gain);
      source.onended = () => gain.disconnect();
      source.start();
    }, console.warn);
    return gain;
  }

  /** @param {number | null} number @param {number} volume */
  keepMusic(number, volume) {
    if (number !== null) this.music ??= this.play(number, volume, true);
    if (this.music) this.music.gain.value = volume;
  }
}
