/** Before a game round a board: who sits where, their names, the dice, and the house rules. */

import { Draft, settled } from "../design/draft.js";
import { controls, houseRules } from "../design/settings.js";
import { h, redraw } from "../shell/dom.js";
import { Failure } from "../shell/failure.js";
import { address, remember } from "../shell/places.js";
import { Answer } from "../shell/python.js";
import {
  actionBar,
  button,
  choice,
  failureNote,
  folded,
  heading,
  textBox,
} from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { boardPicture, marbleIcon } from "./board.js";
import { begin } from "./games.js";

const SITTERS = ["person", "bot", "nobody"];

/**
 * @param {import("../shell/places.js").Place} place
 * @param {Py.designing.Design} design
 * @param {string} title
 * @returns {Promise<import("../shell/places.js").Screen>}
 */
export async function openRaceStart({ query, signal }, design, title) {
  const board = new Answer("race.board", signal);
  const draft = new Draft(design, () => {
    if (signal.aborted) return;
    board.ask({ sheet: draft.design.sheet });
    changed();
  });
  const first = await board.ask({ sheet: design.sheet });
  if (!first) throw board.failure ?? new Failure("stopped");
  const { seats } = first.value;
  const given = query.get("seats")?.split(".") ?? [];
  /** With the draft, this is all that the screen, its address and the game are made from. */
  const chosen = {
    sitters: seats.map((_, n) => SITTERS.find((one) => one === given[n]) ?? SITTERS[n && 1]),
    names: seats.map((_, n) => query.get(`name-${n + 1}`) ?? ""),
    ownDie: query.has("own-die"),
    gentle: query.has("gentle"),
  };
  const { sitters, names } = chosen;
  const wereNamed = names.some(Boolean);
  /** Once a start has been refused, every change is judged, so the reason stays until it is mended. */
  let wasRefused = false;
  let starting = false;
  /** @type {Failure | null} */
  let failure = null;
  const judged = new Answer("race.turn", signal);

  /** The game that would start now. */
  function wanted() {
    const { sheet, game } = draft.design;
    const all = seats.map(({ name }, n) => ({ name, who: sitters[n], person: names[n].trim() }));
    const taken = all.filter(({ who }) => who !== "nobody");
    const named = all.filter(({ who, person }) => who === "person" && person);
    return {
      ...{ game, sheet, title, ownDie: chosen.ownDie },
      seats: Object.fromEntries(
        taken.map(({ name, who }) => [name, /** @type {"person" | "bot"} */ (who)]),
      ),
      names: Object.fromEntries(named.map(({ name, person }) => [name, person])),
      bot: /** @type {"greedy" | "strong"} */ (chosen.gentle ? "greedy" : "strong"),
    };
  }

  /** Whether Python allows the latest choices, even if they change while it is being asked. */
  async function judge() {
    const { sheet, seats: taken, names: people } = wanted();
    const game = { sheet, players: Object.keys(taken), names: people, moves: [], seed: "" };
    const reply = await judged.ask(game);
    const hasPerson = sitters.includes("person");
    failure = hasPerson ? judged.failure : new Failure("refused", t("play.nobody_plays"));
    wasRefused ||= Boolean(failure);
    redraw();
    return reply && !failure;
  }

  function changed() {
    const choices = { seats: sitters.join("."), "own-die": chosen.ownDie, gentle: chosen.gentle };
    const named = Object.fromEntries(names.map((name, n) => [`name-${n + 1}`, name]));
    remember(signal, address(["play", "new", draft.design.sheet], { ...choices, ...named }));
    if (wasRefused || starting) judge();
  }

  async function start() {
    if (starting) return;
    starting = true;
    let isAllowed = false;
    do {
      await settled();
      isAllowed = !signal.aborted && Boolean(await judge());
    } while (draft.waiting);
    if (isAllowed && !signal.aborted) begin(wanted());
    else starting = false;
  }

  /**
   * @param {Py.race.Seat} seat
   * @param {number} n
   */
  function seatLine(seat, n) {
    /** @param {string} who */
    const seatThem = (who) => {
      sitters[n] = who;
      changed();
    };
    /** @type {[string, string][]} */
    const named = SITTERS.map((who) => [who, t(`play.${who}`)]);
    return h(
      "div.seat",
      null,
      h("span.label", { "aria-hidden": true }, marbleIcon(seat), h("span", null, seat.shown)),
      choice(seat.shown, named, sitters[n], seatThem, { unlabelled: true }),
    );
  }

  /**
   * @param {Py.race.Seat} seat
   * @param {number} n
   */
  function nameBox(seat, n) {
    /** @param {string} name */
    const type = (name) => {
      names[n] = name;
      changed();
    };
    return sitters[n] === "person" && textBox(seat.shown, names[n], type, { maxlength: 60 });
  }

  /**
   * @param {"ownDie" | "gentle"} name
   * @param {string} label
   * @param {[string, string]} words  for off and on
   * @param {string} [hint]
   */
  function either(name, label, [off, on], hint) {
    /** @param {boolean} value */
    const choose = (value) => {
      chosen[name] = value;
      changed();
    };
    /** @type {[boolean, string][]} */
    const both = [
      [false, t(off)],
      [true, t(on)],
    ];
    return choice(t(label), both, chosen[name], choose, { hint: hint && t(hint) });
  }

  const view = () =>
    h(
      "div.stack.race-start",
      { "aria-busy": draft.waiting > 0 || judged.busy },
      heading(title, { back: "#/play" }),
      h(
        "div.split",
        null,
        h("div.stays", null, boardPicture(board.value, title, board.busy)),
        h(
          "div.stack",
          null,
          actionBar(button(t("play.start"), start, { kind: "primary" })),
          failureNote(failure, start),
          failureNote(board.failure, () => board.again()),
          h(
            "div.card",
            null,
            either(
              "ownDie",
              "play.where",
              ["play.on_screen", "play.on_board"],
              chosen.ownDie ? "play.on_board_hint" : "play.on_screen_hint",
            ),
          ),
          h(
            "section.card.lines",
            { "aria-label": t("play.who_plays") },
            seats.map(seatLine),
            controls(draft, "teams"),
            sitters.includes("bot") &&
              either("gentle", "play.bots", ["play.strong", "play.greedy"]),
          ),
          sitters.includes("person") &&
            folded(
              t("play.people"),
              { summary: t("play.about_people"), open: wereNamed },
              seats.map(nameBox),
            ),
          h("h2.label", null, t("play.house_rules")),
          houseRules(draft),
        ),
      ),
    );
  return { title: () => title, view, inner: true };
}
