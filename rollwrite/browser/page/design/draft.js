/** A design while it is being changed. Python makes each change, and gives the new sheet. */

import { redraw } from "../shell/dom.js";
import { Failure } from "../shell/failure.js";
import { ask } from "../shell/python.js";

/** @typedef {Py.settings.Change["value"]} Value */

/** Changes are made in turn, even those of a screen that has just been left. */
let queue = Promise.resolve();

export function settled() {
  return queue;
}

export class Draft {
  /** @type {Failure | null} */
  failure = null;
  /** The name of the change that failed. */
  failed = "";
  /** What is in each text box, which may be ahead of the design. @type {Record<string, string>} */
  typed = {};
  waiting = 0;
  /** @type {{sheet: string, field: number}[]} */
  #earlier = [];
  #changed;

  /**
   * @param {Py.designing.Design} design
   * @param {(name: string) => unknown} changed  told each change's name, "undo", "field" or "sheet"
   */
  constructor(design, changed) {
    this.design = design;
    this.#changed = changed;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /**
   * @param {string} name
   * @param {Value} value
   */
  change(name, value) {
    // Shown at once, so that a second tap builds on the first.
    const setting = this.design.settings.find((one) => one.name === name);
    const old = setting?.value ?? value;
    if (setting) setting.value = value;
    return this.#inTurn(name, async () => {
      const { sheet, field, fields } = this.design;
      const inHand = name === "add_field" ? fields.length : field;
      try {
        await this.#load({ sheet, field: inHand, change: { name, value } });
      } finally {
        if (setting) setting.value = old;
      }
      if (this.design.sheet !== sheet) this.#earlier.push({ sheet, field });
    });
  }

  /** @param {number} field */
  turnTo(field) {
    return this.#inTurn("field", () => this.#load({ sheet: this.design.sheet, field }));
  }

  /** @param {string} sheet */
  replace(sheet) {
    return this.#inTurn("sheet", () => this.#load({ sheet }));
  }

  undo() {
    return this.#inTurn("undo", async () => {
      const last = this.#earlier.at(-1);
      if (last) await this.#load(last);
      this.#earlier.pop();
      this.typed = {};
    });
  }

  /** @param {Py.designing.Edit} edit */
  async #load(edit) {
    this.design = (await ask("design.edit", edit)).value;
  }

  /**
   * @param {string} name
   * @param {() => Promise<void>} work
   */
  #inTurn(name, work) {
    this.waiting += 1;
    queue = queue.then(async () => {
      try {
        await work();
        this.failure = null;
        this.#changed(name);
      } catch (error) {
        [this.failure, this.failed] = [Failure.from(error), name];
      }
      this.waiting -= 1;
      redraw();
    });
    return queue;
  }
}
