/** Entering players who have no browser, typed or pasted from a list or a spreadsheet. */

import * as backend from "../api/backend.js";
import { ApiError } from "../api/errors.js";
import { guarded } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";

const NUMBERING = /^(?:\d+\s*(?:[.)．）、](?!\d)|\t)|[-–*]\s|[•·])\s*/;
const BETWEEN_CELLS = /[\t,;](?=(?:[^"]*"[^"]*")*[^"]*$)/;
const LONGEST = 24;

/** @param {string} text */
const unquoted = (text) => text.trim().replace(/^"(.*)"$/, (_, inner) => inner.replaceAll('""', '"'));

/**
 * The rows under a heading, if there is one. Of several columns only those with names are kept.
 * @param {string[]} lines
 */
function underHeading(lines) {
  const heading = new RegExp(`^((first |last |full |sur|nick|vor|nach)?names?|players?|${t("tournament.headings")})[:：]?$`, "i");
  const rows = lines.map((line) => line.split(BETWEEN_CELLS).map(unquoted));
  const at = rows.slice(0, 5).findIndex((row) => row.some((cell) => heading.test(cell)));
  if (at < 0 || rows[at].length === 1) return lines.slice(at + 1);
  return rows.slice(at + 1).map((row) => row.filter((_, n) => heading.test(rows[at][n] ?? "")).join(" "));
}

/**
 * One name a line, without list marks, a spreadsheet's quotes or a heading. A single line may
 * hold many, between commas or cells.
 * @param {string} text
 */
export function readNames(text) {
  const lines = text.replace(/[\ufeff\u200b\u200e\u200f]/g, "").trim().split(/[\r\n]+/);
  return underHeading(lines.length > 1 ? lines : lines[0].split(/[,;\t，；、]/))
    .map((line) => unquoted(line.trim().replace(NUMBERING, "").replace(/[,;，；]+$/, "")))
    .map((name) => name.replace(/\s+/g, " ").trim())
    .filter((name) => name && !name.startsWith("```"));
}

/**
 * Shows each name as it will be entered, so that nothing is misread in silence.
 * @param {string} id
 * @param {import("./organiser.js").Show} show
 */
export function entrantsForm(id, show) {
  const field = h("textarea", { rows: 4, required: true, "aria-label": t("tournament.names") });
  const [read, submit] = [h("p", { class: "row names" }), h("button", { class: "button" })];
  /** @param {string} name */
  const long = (name) => [...name.normalize()].length > LONGEST;

  function preview() {
    const names = readNames(field.value);
    const first = names.find(long);
    field.setCustomValidity(first ? t("tournament.tooLong", { name: first, most: LONGEST }) : "");
    fill(read, names.map((name) => h("bdi", { class: long(name) ? "tag bad" : "tag" }, name)));
    submit.disabled = !names.length;
    fill(submit, names.length ? t("tournament.enter", { count: names.length }) : t("tournament.enterThem"));
  }

  async function enter() {
    try {
      show(await backend.addPlayers(id, readNames(field.value)));
    } catch (error) {
      // The usual words are for a player who joins.
      if (!(error instanceof ApiError) || error.code !== "name-taken") throw error;
      field.setCustomValidity(t("tournament.twice", error.details));
      return void field.reportValidity();
    }
    field.value = "";
    preview();
  }

  preview();
  return h(
    "form",
    { class: "card stack", oninput: preview, onsubmit: guarded(enter) },
    h("h2", {}, t("tournament.onBoards")),
    h("p", { class: "muted small" }, t("tournament.onBoardsHow")),
    field,
    read,
    submit,
  );
}
