/** /train/lines/VARIANT: the lines that the visitor saved, and the common traps. */

import * as backend from "../api/backend.js";
import { thumbnail } from "../board/drawing.js";
import { chip, confirm, iconButton, linkButton, pageLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { refresh } from "../core/router.js";
import { colourName } from "../core/words.js";
import { explorerAddress, numbered, openGame, tallyText } from "../repertoire/frame.js";
import { nextRehearsal } from "../repertoire/rehearsals.js";

/** @import { SavedLineView, TallyView, TrapView } from "../api/schema.js" */
/** @import { Child } from "../core/dom.js" */

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  visit.setTitle(t("openings.trainer"));
  const { variant, tabs, home } = openGame(visit, "/train/lines");
  const repertoire = await backend.listLines(variant.name);
  const { lines, traps } = repertoire;

  /**
   * @param {string} item
   * @param {TallyView} tally
   * @param {string} label
   */
  const start = (item, tally, label) =>
    linkButton(`${home}/${item}`, [tally.streak > 0 && icon("check"), label]);

  /**
   * @param {SavedLineView | TrapView} line
   * @param {string} title
   * @param {Child} note
   * @param {Child} actions
   */
  function card({ position, moves, colour }, title, note, actions) {
    const words = [
      h("h3", {}, chip(colour), h("span", {}, title)),
      pageLink(explorerAddress(variant, moves, colour), numbered(variant, moves), { class: "small" }),
      h("p", { class: "muted small" }, note),
    ];
    const parts = [thumbnail(variant, position), h("div", { class: "facts" }, words)];
    return h("li", { class: "card entry" }, parts, h("div", { class: "answers" }, actions));
  }

  /** @param {SavedLineView} line */
  function lineCard(line) {
    async function remove() {
      const body = line.name || numbered(variant, line.moves);
      const question = { title: t("openings.deleteAsk"), body, yes: t("study.delete"), danger: true };
      if (!(await confirm(question))) return;
      await backend.deleteLine(variant.name, line.id);
      await refresh();
    }
    const title = line.name || t("openings.lineFor", { colour: colourName(line.colour) });
    return card(line, title, tallyText(line.tally), [
      start(line.id, line.tally, t("openings.rehearse")),
      iconButton("trash", t("study.delete"), remove),
    ]);
  }

  /**
   * @param {TrapView} trap
   * @param {number} at
   */
  function trapCard(trap, at) {
    const { id, colour, percent, tallies } = trap;
    const note = t("openings.falls", { colour: colourName(colour), percent });
    return card(trap, t("openings.trap", { number: at + 1 }), note, [
      start(`${id}-avoid`, tallies.avoid, t("openings.avoid")),
      start(`${id}-spring`, tallies.spring, t("openings.spring")),
    ]);
  }

  /**
   * @param {string} title
   * @param {"lines" | "traps"} kind
   */
  function heading(title, kind) {
    const next = nextRehearsal(repertoire, kind);
    const first = kind === "lines" || !lines.length;
    const link = next && linkButton(`${home}/${next}`, t("openings.practise"), first);
    return h("div", { class: "row apart" }, h("h2", {}, title), link);
  }

  const explorer = pageLink(explorerAddress(variant, [], "white"), t("openings.explorer"));
  return h(
    "div",
    { class: "page learning repertoire" },
    h("div", { class: "row apart" }, h("h1", {}, t("openings.trainer")), tabs),
    heading(t("openings.myLines"), "lines"),
    lines.length > 0 && h("ul", { class: "cards" }, lines.map(lineCard)),
    h("p", { class: "muted" }, t("openings.howToSave"), " ", explorer),
    heading(t("openings.traps"), "traps"),
    h("p", { class: "muted" }, t("openings.aboutTraps")),
    h("ul", { class: "cards" }, traps.map(trapCard)),
  );
}
