/** What the pages of puzzles and lessons share. */

import * as backend from "../api/backend.js";
import { ApiError } from "../api/errors.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { variantTabs } from "../core/variantTabs.js";
import { findVariant, mainGames } from "../core/variants.js";
import { lastChoices } from "../home/choices.js";

/** @import { Visit } from "../core/router.js" */
/** @import { Listed, State } from "./types.js" */

export const HARDEST = 5;

/** @param {{state: State | null}} item */
export const isDone = ({ state }) => state === "solved" || state === "helped";

/** The date on the visitor's own calendar, such as 2024-03-05. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * @param {Visit} visit
 * @param {"puzzles" | "course"} kind
 */
export async function openExercises({ params, catalogue }, kind) {
  const [main, last] = [mainGames(catalogue), lastChoices(catalogue).variant];
  const usual = main.find(({ name }) => name === last) ?? main[0];
  const variant = findVariant(catalogue, params.variant ?? usual.name);
  const listing = await backend[kind](variant.name, today()).catch((error) => {
    throw error.code === "not-found" ? new ApiError("no-page") : error;
  });
  const offered = catalogue.variants.filter(({ name }) => listing.variants.includes(name));
  const tabs = variantTabs(offered, variant.name, kind === "course" ? "/learn" : "/puzzles");
  return { variant, listing, tabs };
}

/**
 * The puzzles of a theme and a difficulty, where those are given.
 * @param {Listed[]} puzzles
 * @param {URLSearchParams} filter
 */
export function fitting(puzzles, filter) {
  const [theme, difficulty] = [filter.get("theme"), Number(filter.get("difficulty"))];
  return puzzles.filter(
    (one) => (!theme || one.theme === theme) && (!difficulty || one.difficulty === difficulty),
  );
}

/**
 * The fitting puzzle not yet done that is nearest to the visitor's rating.
 * @param {import("../api/schema.js").PuzzlesView} listing
 * @param {URLSearchParams} filter
 * @param {string} [after] the one to go on from
 */
export function nextPuzzle({ puzzles, score }, filter, after) {
  const away = (/** @type {Listed} */ one) => Math.abs(one.difficulty - score.difficulty);
  const fit = fitting(puzzles, filter).sort(
    (a, b) => away(a) - away(b) || a.difficulty - b.difficulty || a.id.localeCompare(b.id),
  );
  const from = fit.findIndex(({ id }) => id === after) + 1;
  const round = [...fit.slice(from), ...fit.slice(0, from)].filter(({ id }) => id !== after);
  return fit.find((one) => one.id !== after && !isDone(one)) ?? round[0];
}

/** @param {import("../api/schema.js").PuzzleScoreView} score */
export const streakText = ({ streak }) => t("learn.streak", { count: streak });

/** @param {number} difficulty */
export function pips(difficulty) {
  const label = t("learn.difficulty", { difficulty, most: HARDEST });
  const dots = Array.from({ length: HARDEST }, (_, at) =>
    h("i", { class: at < difficulty && "on" }),
  );
  return h("span", { class: "pips", role: "img", "aria-label": label, title: label }, dots);
}

/** @param {{state: State | null}[]} items */
export function tally(items) {
  const done = items.filter(isDone).length;
  return h(
    "span",
    { class: "tally" },
    h("span", { class: "meter", "--share": done / items.length }),
    h("span", { class: "muted small" }, t("learn.tally", { done, all: items.length })),
  );
}

export const doneTag = () => h("span", { class: "tag good done" }, icon("check"), t("learn.done"));
