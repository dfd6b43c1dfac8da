/**
 * Tells a challenger who has gone to another page that the game has begun, and a player who
 * studies a game of an offer to play again.
 */

import * as backend from "../api/backend.js";
import { here, SERVERLESS } from "../core/addresses.js";
import { iconButton, pageLink } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { recall, remember } from "../core/prefs.js";
import { play } from "../core/sound.js";
import { colourName } from "../core/words.js";

/** @import { GameView as Game } from "../api/schema.js" */

const EVERY = 2500;
const banners = /** @type {HTMLElement} */ (document.getElementById("banners"));

/** The games in which this browser's visitor waits for an opponent, or for a rematch. */
const awaited = () => recall("challenges", /** @type {string[]} */ ([]));

/** @param {Game} game */
const unanswered = ({ status, offer, you }) =>
  status === "waiting" ? you.length > 0 : offer?.kind === "rematch" && you.includes(offer.by);

/** @param {string} id */
export function forgetChallenge(id) {
  banners.querySelector(`[data-key="${id}"]`)?.remove();
  if (awaited().includes(id)) remember("challenges", awaited().filter((other) => other !== id));
}

/** @param {Game} game as its player sees it now */
export function noteChallenge(game) {
  if (!unanswered(game)) forgetChallenge(game.id);
  else if (!awaited().includes(game.id)) remember("challenges", [...awaited(), game.id]);
}

/**
 * @param {string} id of the game that it is about
 * @param {string} text
 * @param {string} to the game that it leads to
 * @param {() => void} forget
 */
function banner(id, text, to, forget) {
  const link = { class: "button primary", onclick: forget };
  return h(
    "div",
    { class: "card row banner", "data-key": id },
    h("strong", { class: "grow" }, text),
    pageLink(`/game/${to}`, t("common.toGame"), link),
    iconButton("close", t("common.dismiss"), forget),
  );
}

/** @param {Game} game */
const begunBanner = ({ id, rematch }) =>
  banner(id, t("common.begun"), rematch ?? id, () => forgetChallenge(id));

/** @type {Set<string>} games in which no offer can come, and "ID:OFFER" of each offer that was seen */
const settled = new Set();

/** The opponent's offer of a rematch in the game whose review or analysis is shown. */
async function rematchBanner() {
  const id = /^\/(?:review|analysis)\/(?!setup$)([\w-]+)$/.exec(here().path)?.[1];
  if (SERVERLESS || !id || settled.has(id)) return null;
  const game = await backend.getGame(id).catch((error) => {
    if (error.code === "no-such-game") settled.add(id);
  });
  if (!game) return null;
  const { online, you, rematch, offer, offer_id } = game;
  if (!online || you.length !== 1 || rematch) settled.add(id);
  if (settled.has(id) || settled.has(`${id}:${offer_id}`)) return null;
  if (offer?.kind !== "rematch" || you.includes(offer.by)) return null;
  return banner(id, t("common.rematchOffered", { colour: colourName(offer.by) }), id, () => {
    settled.add(`${id}:${offer_id}`);
    forgetChallenge(id);
  });
}

/**
 * The game, if its challenge has been taken up.
 * @param {string} id
 */
async function taken(id) {
  const game = await backend.getGame(id).catch((error) => {
    if (error.code === "no-such-game") forgetChallenge(id);
  });
  if (!game || unanswered(game)) return [];
  if (game.you.length && (game.rematch || !game.result)) return [game];
  forgetChallenge(id);
  return [];
}

/** A game's own page hears of it sooner. @param {string} id */
const elsewhere = (id) => here().path !== `/game/${id}` && awaited().includes(id);

async function look() {
  const offered = await rematchBanner();
  const games = (await Promise.all(awaited().filter(elsewhere).map(taken))).flat();
  const shown = banners.childElementCount;
  fill(banners, games.filter(({ id }) => elsewhere(id)).map(begunBanner), offered);
  if (banners.childElementCount > shown) play("notify");
  watchChallenges();
}

export function watchChallenges() {
  setTimeout(look, EVERY);
}
