/** One sheet or board: its preview, its link and its PDF, all derived from the form's choices. */

import { fileAsker } from "../design/art.js";
import { copyAddress } from "../shell/art.js";
import {
  classList,
  classListEditor,
  classSummary,
  isRead,
  isUnreadable,
  readList,
} from "../shell/class-list.js";
import { focus, h, redraw } from "../shell/dom.js";
import { Making, madeByPython } from "../shell/making.js";
import { remember } from "../shell/places.js";
import { previewView } from "../shell/preview.js";
import { Answer, ask } from "../shell/python.js";
import { readyFile, thumbnailOf } from "../shell/ready.js";
import { followPaper, gallery } from "../shell/settings.js";
import {
  actionBar,
  button,
  failureNote,
  folded,
  heading,
  iconButton,
  note,
} from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { home } from "../transport.js";
import { bookletControls } from "./booklet.js";
import { addressFor, choicesIn, readyName } from "./choices.js";
import { inForce, isNamed, mainControls, paperControls } from "./controls.js";

const AFTER_TYPING = 400;

/**
 * @param {import("../shell/places.js").Place} place
 * @param {Py.gallery.Gallery} all
 * @returns {Promise<import("../shell/places.js").Screen>}
 */
export async function openSheet({ path: [sheet], query, signal }, all) {
  const template = all.sheets.find((card) => card.sheet === sheet);
  const cards = [...all.sheets];
  /** @param {string} sheet */
  const cardOf = async (sheet) => {
    const known = cards.find((card) => card.sheet === sheet);
    const card = known ?? (await ask("print.card", { sheet }, { signal })).value;
    if (!known) cards.push(card);
    return card;
  };
  const card = await cardOf(sheet);
  const game = all.games.find(({ name }) => name === card.game) ?? all.games[0];
  const preview = new Answer("print.preview", signal);
  /** @type {import("./controls.js").Form} */
  const form = { game, card, choices: choicesIn(query, game), files: {}, changed };
  const pdf = new Making(signal, () => [order(), isNamed(form) && classList.value.text], settle);
  const list = classListEditor(
    signal,
    () => changed(true),
    () => {
      form.choices.named = true;
    },
  );
  const names = () => (isNamed(form) && isRead() ? classList.value.names : []);
  const ready = () => (template && !isNamed(form) ? readyName(sheet, form.choices) : null);
  const count = () => names().length || Number(form.choices.options.copies ?? 1);
  const more = () => (form.choices.puzzles ? [] : form.choices.more);
  const chosen = () => cards.filter((card) => [sheet, ...more()].includes(card.sheet));
  const asker = fileAsker(signal, () => chosen().flatMap(({ files }) => files), refresh);
  let typing = 0;
  let lastReady = ready();

  /** @returns {Py.printing.Order} */
  function order() {
    const { options, lang, round, puzzles } = form.choices;
    return {
      sheet,
      more: more(),
      options: {
        paper: String(inForce(form, "paper")),
        ...options,
        ...(isNamed(form) ? { copies: 1 } : {}),
      },
      lang: lang || null,
      names: names(),
      round: round.trim() || null,
      puzzles,
      link: home.link,
    };
  }

  async function refresh(page = 0) {
    typing = 0;
    pdf.follow();
    redraw();
    if (ready()) {
      lastReady = ready();
      preview.reply = null;
    }
    // The preview says what is wrong with a sheet that has no card.
    for (const other of more()) await cardOf(other).catch(() => null);
    if ((await asker.check()) && !ready()) preview.ask({ ...order(), page }, form.files);
  }

  function changed(isTyping = false) {
    if (signal.aborted) return;
    remember(signal, addressFor(sheet, form.choices), { named: form.choices.named });
    clearTimeout(typing);
    if (isTyping) typing = setTimeout(() => signal.aborted || refresh(), AFTER_TYPING);
    else refresh();
  }

  async function settle() {
    await list.opening();
    return !isNamed(form) || readList();
  }

  /** @param {import("../shell/making.js").Watch} watch */
  async function make(watch) {
    const name = ready();
    const lacksLink = game.has_fields && !home.readyLinksBack;
    if (!name || (lacksLink && (await home.pythonIsHere()))) {
      return madeByPython("print.file", order(), { ...watch, files: form.files });
    }
    const { stems } = await gallery(form.choices.lang || undefined);
    const notes = lacksLink ? [t("site.not_linked")] : [];
    return { file: await readyFile(`${name}.pdf`), name: `${stems[sheet]}.pdf`, notes };
  }
  const getPdf = () => pdf.get(make);

  function showList() {
    document.querySelector(".class-list")?.closest("details")?.setAttribute("open", "");
    focus(".class-list textarea");
  }

  function action() {
    if (asker.isWaiting()) return asker.view();
    if (pdf.busy) return pdf.view(t("print.making"));
    if (isNamed(form) && isUnreadable()) {
      return button(t("print.mend_list"), showList, { kind: "primary", icon: "warning" });
    }
    // Here it is in view, however far down the choice that caused it is.
    const refusal = !ready() && preview.failure?.kind === "refused" ? preview.failure : null;
    if (refusal || pdf.failure) return failureNote(refusal ?? pdf.failure, getPdf);
    const isCounted = game.has_fields && !more().length && (!isNamed(form) || isRead());
    const label = isCounted ? t("print.get_many", { n: count() }) : t("print.get");
    return button(label, getPdf, { kind: "primary", icon: "download" });
  }

  function view() {
    const live = ready() ? null : preview;
    const notes = new Set([...(live?.reply?.notes ?? []), ...pdf.notes]);
    const standIn = lastReady ? `ready/${lastReady}.svg` : template && thumbnailOf(sheet);
    const share = () => copyAddress(addressFor(sheet, form.choices));
    return h(
      "div.stack",
      null,
      heading(card.title, {
        back: "#/print",
        under: card.description,
        beside: iconButton("link", t("shell.copy_link"), share),
      }),
      h(
        "div.split",
        null,
        h(
          "div.stack.stays",
          null,
          previewView({
            title: card.title,
            preview: live?.value ?? null,
            standIn,
            stale: Boolean(
              typing || live?.busy || live?.failure || asker.isChecking() || asker.isWaiting(),
            ),
            turnTo: refresh,
          }),
          form.choices.puzzles &&
            form.choices.puzzles.difficulty !== "rising" &&
            count() > Number(form.choices.options.per_page ?? 1) &&
            h("p.hint", null, t("print.sample")),
        ),
        h(
          "div.stack",
          null,
          actionBar(action()),
          live?.failure?.kind !== "refused" && failureNote(live?.failure ?? null, refresh),
          !live?.failure && [...notes].map((text) => note("info", text)),
          mainControls(form),
          game.has_fields &&
            folded(
              t("print.class_list"),
              { summary: classSummary() || t("print.class_list_about") },
              list.view(),
            ),
          bookletControls(form, cards),
          paperControls(form),
        ),
      ),
    );
  }

  followPaper(signal, changed);
  refresh();
  return { title: () => card.title, view, inner: true };
}
