/** What bots make of a design. It takes a moment, so they play when they are asked to. */

import { h } from "../shell/dom.js";
import { Answer } from "../shell/python.js";
import { announce } from "../shell/toast.js";
import { button, failureNote, working } from "../shell/widgets.js";
import { language, t } from "../shell/words.js";

export class Trial {
  #draft;
  /** @type {Answer<"design.trial">} */
  #answer;
  #outdated = false;

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {AbortSignal} signal
   */
  constructor(draft, signal) {
    this.#draft = draft;
    this.#answer = new Answer("design.trial", signal);
  }

  /** Null once the design has changed. */
  get result() {
    return this.#outdated || this.#answer.busy ? null : this.#answer.value;
  }

  forget() {
    this.#outdated = true;
    if (this.#answer.busy) this.#answer.stop();
  }

  async #run() {
    this.#outdated = false;
    this.#answer.reply = null;
    if (await this.#answer.ask({ sheet: this.#draft.design.sheet })) announce(t("design.tried"));
  }

  view() {
    const { result } = this;
    const answer = this.#answer;
    const { fields } = this.#draft.design;
    const kind = fields.length ? "sheet" : "board";
    const run = () => this.#run();
    const idle = () => [
      h("p.quiet", null, t(`design.trial_about_${kind}`)),
      button(t("design.try"), run, { icon: "play" }),
    ];
    const stop = () => answer.stop();
    return h(
      "section.card.stack.trial",
      null,
      h("h2.label", null, t(`design.trial_${kind}`)),
      answer.busy
        ? working({ label: t("design.trying"), progress: answer.progress, stop })
        : result
          ? [result.bots.map((bot) => botLine(bot, kind)), fieldTable(fields, result)]
          : idle(),
      failureNote(answer.failure, run),
    );
  }
}

/**
 * @param {Py.designing.BotScore} score
 * @param {string} kind
 */
function botLine({ bot, games, mean, low, high }, kind) {
  return h(
    "p.bot-score",
    null,
    h(
      "span.label",
      null,
      t(kind === "sheet" ? `design.bot_${bot}` : "design.rolls_a_game"),
      h("span.hint", null, t("design.bot_range", { low, high, games })),
    ),
    h("span.box.sum.written", null, mean),
  );
}

/**
 * @param {string[]} fields
 * @param {Py.designing.TrialResult} tried
 */
function fieldTable(fields, { bots, pars }) {
  /** @param {number} share */
  const percent = (share) => share.toLocaleString(language(), { style: "percent" });
  /**
   * @param {string} name
   * @param {number} index
   */
  const row = (name, index) => {
    const par = pars[index];
    const fences = par?.fences.length;
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, h("span.badge", null, name)),
      h(
        "td",
        null,
        fences ? `${par.proven ? "" : "≤ "}${fences}` : "–",
        par?.difficulty && h("span.hint", null, t(`design.${par.difficulty}`)),
      ),
      bots.map(({ completed }) => h("td", null, percent(completed[index]))),
    );
  };
  const columns = ["field", "par", ...bots.map(({ bot }) => bot)];
  return (
    fields.length > 0 &&
    h(
      "table",
      null,
      h("caption.hint", null, t("design.table_about")),
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          columns.map((key) => h("th", { scope: "col" }, t(`design.column_${key}`))),
        ),
      ),
      h("tbody", null, fields.map(row)),
    )
  );
}
