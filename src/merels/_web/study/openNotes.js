/** From the address of the analysis board to the tree of moves that it shows. */

import * as backend from "../api/backend.js";
import { variantOf } from "../core/variants.js";
import { movesOf, openLine, queryOf, startOf } from "./address.js";
import { lineKey, Notes, placeOf, sendUnsentNotes } from "./notes.js";

/** @import { Visit } from "../core/router.js" */

/**
 * Notes that are asked for by their key open with their game, or alone if they have none.
 * @param {Visit} visit
 * @param {string} key
 * @returns {Promise<Awaited<ReturnType<typeof openLine>> & {key?: string}>}
 */
async function openKey(visit, key) {
  const { record, game } = await backend.getNotes(encodeURIComponent(key));
  if (game || !record) return openLine({ ...visit, params: game ? { id: key } : {} });
  const { variant, rules, start: position } = record;
  const board = await backend.describe({ variant, rules, position });
  return { board, key, variant: variantOf(visit.catalogue, board) };
}

/** @param {Visit} visit */
export async function openNotes(visit) {
  await sendUnsentNotes();
  const asked = visit.query.get("notes");
  /** @type {Awaited<ReturnType<typeof openKey>>} */
  const found = await (asked ? openKey(visit, asked) : openLine(visit));
  const { board, game, variant } = found;
  const [start, opened] = [startOf(board), movesOf(board)];
  const key = game?.id ?? found.key ?? lineKey(queryOf(variant, start, opened));
  const moves = opened.map((move) => ({ move }));
  const line = { variant: start.variant, rules: start.rules, start: start.position, moves };
  const inStudy = key.startsWith("study-") ? backend.getStudy(key) : null;
  const [{ record }, study] = await Promise.all([backend.getNotes(key), inStudy]);
  const notes = new Notes(key, record ?? line);
  const reviewed = visit.query.get("moves")?.split(",");
  const played = asked ? (reviewed ?? notes.root.step(Infinity).moves) : opened;
  const ply = visit.query.get("ply");
  const place = ply === null ? (placeOf(key) ?? (study ? [] : played)) : played.slice(0, Number(ply) || 0);
  return { notes, current: notes.root.reach(place), game, study, variant, start };
}
