/** Asking Python. `Requests` is made from Python's own types by `web/request_types.py`. */

import { pack, unpack } from "../packets.js";
import { send } from "../transport.js";
import { artIn, showOwnArt } from "./art.js";
import { redraw } from "./dom.js";
import { Failure } from "./failure.js";
import { language } from "./words.js";

/**
 * @typedef {{stage: string, done: number, total: number}} Progress
 * @typedef {Record<string, Blob>} Files
 */
/**
 * @template {keyof Requests} N
 * @typedef {{value: Requests[N]["gives"], files: Files, notes: string[]}} Reply
 */

/** The requests that draw a design's pages, and so take its pictures and fonts along. */
const DRAWING = ["print.preview", "print.file", "design.preview", "design.file"];

/**
 * @template {keyof Requests} N
 * @param {N} name
 * @param {Requests[N]["takes"]} values
 * @param {{files?: Files, signal?: AbortSignal, onProgress?(progress: Progress): void}} [options]
 * @returns {Promise<Reply<N>>}  or throws a `Failure`
 */
export async function ask(name, values, { files = {}, signal, onProgress } = {}) {
  const art = DRAWING.includes(name) ? await artIn(JSON.stringify(values)) : {};
  const packet = pack({ lang: language(), values }, { ...art, ...files });
  const reply = unpack(
    await send(name, packet, (report) => onProgress?.(unpack(report).head.progress), signal),
  );
  const { error, value, notes } = reply.head;
  if (error) throw new Failure(error.kind, error.message);
  if (value?.picture?.own_art) await showOwnArt(value.picture);
  return { value, notes, files: reply.files };
}

/**
 * The answer to a question that keeps changing, for a view to read. While one request is on its
 * way only the newest question waits, and the last answer stays in view.
 *
 * @template {keyof Requests} N
 */
export class Answer {
  /** @type {Reply<N> | null} */
  reply = null;
  /** @type {Failure | null} */
  failure = null;
  /** @type {Progress | null} */
  progress = null;
  busy = false;
  /** @type {{values: Requests[N]["takes"], files: Files} | null} */
  #question = null;
  #stopper = new AbortController();
  /** @type {Promise<Reply<N> | null>} */
  #settled = Promise.resolve(null);

  /**
   * @param {N} name
   * @param {AbortSignal} [leaving]  stops the work, as a screen's `place.signal` does
   */
  constructor(name, leaving) {
    this.name = name;
    leaving?.addEventListener("abort", () => this.stop());
  }

  /** @returns {Requests[N]["gives"] | null} */
  get value() {
    return this.reply ? this.reply.value : null;
  }

  /**
   * @param {Requests[N]["takes"]} values
   * @param {Files} [files]
   * @returns {Promise<Reply<N> | null>}  the reply to the newest question; null if it failed
   */
  ask(values, files = {}) {
    this.#question = { values, files };
    if (!this.busy) this.#settled = this.#work();
    return this.#settled;
  }

  again() {
    return this.#question ? this.ask(this.#question.values, this.#question.files) : this.#settled;
  }

  stop() {
    this.#stopper.abort();
  }

  async #work() {
    this.busy = true;
    this.failure = null;
    redraw();
    let asked = null;
    let reply = null;
    while (this.#question && asked !== this.#question) {
      asked = this.#question;
      this.#stopper = new AbortController();
      try {
        reply = await ask(this.name, asked.values, {
          files: asked.files,
          signal: this.#stopper.signal,
          onProgress: (progress) => {
            this.progress = progress;
            redraw();
          },
        });
        this.reply = reply;
        this.failure = null;
      } catch (error) {
        reply = null;
        this.failure = this.#stopper.signal.aborted ? null : Failure.from(error);
      }
      this.progress = null;
      redraw();
    }
    this.busy = false;
    return reply;
  }
}
