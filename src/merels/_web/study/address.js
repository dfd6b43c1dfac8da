/** A line of play in an address, and the links that start from one. */

import * as backend from "../api/backend.js";
import { here } from "../core/addresses.js";
import { confirm, dropdown, toast } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { changesIn, variantOf } from "../core/variants.js";
import { levelName, resultReason } from "../core/words.js";
import { lastChoices, rulesIn } from "../home/choices.js";

/** @import { DescribedView as Board, CatalogueView as Catalogue, GameView as Game, VariantView as Variant } from "../api/schema.js" */
/** @import { Colour } from "../board/notation.js" */
/** @import { Start } from "./types.js" */

/** @param {Board} board */
export const movesOf = ({ frames }) => frames.flatMap(({ move }) => move?.notation ?? []);

/** @param {URLSearchParams} query */
export const movesIn = (query) => (query.get("moves") ?? "").split(/[\s,]+/).filter(Boolean);

/**
 * @param {Board} board
 * @returns {Start}
 */
export const startOf = ({ variant, rules, frames }) => ({
  variant,
  rules,
  position: frames[0].position,
});

/**
 * A running game against the computer no longer counts once the coach or analysis has helped.
 * @param {Game} game
 */
export function noteHelp({ id, result, aided, you, online }) {
  // The help is given even if this fails.
  if (!result && !aided && !online && you.length === 1) backend.noteHelp(id).catch(() => {});
}

/**
 * The stored game that the path names, or else the line that the query spells out.
 * @param {import("../core/router.js").Visit} visit
 * @returns {Promise<{board: Board, game?: Game, variant: Variant}>}
 */
export async function openLine({ params, query, catalogue }) {
  if (params.id) {
    const game = await backend.studyGame(params.id);
    noteHelp(game);
    return { board: game, game, variant: variantOf(catalogue, game) };
  }
  const board = await backend.describe({
    variant: query.get("variant") ?? catalogue.variants[0].name,
    rules: rulesIn(query, catalogue),
    position: query.get("position") || undefined,
    moves: movesIn(query),
  });
  return { board, variant: variantOf(catalogue, board) };
}

/**
 * A query that leaves out whatever is the default.
 * @param {Variant} variant
 * @param {Omit<Start, "variant">} start
 * @param {string[]} [moves]
 */
export function queryOf(variant, { rules, position }, moves = []) {
  const query = new URLSearchParams({ variant: variant.name });
  if (variant.definition) query.set("definition", variant.definition);
  for (const [key, value] of changesIn(variant, rules)) query.set(key, value);
  if (position !== variant.start || query.has("first")) query.set("position", position);
  if (moves.length) query.set("moves", moves.join(","));
  return `${query}`.replaceAll("%3A", ":").replaceAll("%2C", ",");
}

/**
 * Ask for an opponent, and start a game in a position.
 * @param {Catalogue} catalogue
 * @param {Start} start
 * @param {Colour} colour the visitor's
 */
export async function playFrom(catalogue, start, colour) {
  const { path } = here();
  const { result } = await backend.describe({ ...start, moves: [] });
  if (path !== here().path) return;
  if (result) return toast(t("game.overHere", { reason: resultReason(result, start.position) }));
  const opponents = [...catalogue.levels.map((level) => [level, levelName(level)]), ["human", t("study.friend")]];
  const choice = dropdown({ "aria-label": t("study.opponent") }, opponents, lastChoices(catalogue).level);
  const body = [h("span", { class: "label" }, t("study.opponent")), choice];
  if (!(await confirm({ title: t("study.playFrom"), body, yes: t("common.nav.play") }))) return;
  const { variant, rules, position } = start;
  const opponent = choice.value;
  const game = await backend.createGame({ variant, rules, position, opponent, colour, clock: null });
  await navigate(`/game/${game.id}`);
}
