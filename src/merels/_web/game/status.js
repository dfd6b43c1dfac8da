/** The words of a game: what to do now, what just happened, and why a click did nothing. */

import { opponent } from "../board/notation.js";
import { list, t } from "../core/i18n.js";
import { colourName, resultName, resultReason } from "../core/words.js";

/** @import { Entry } from "../board/entry.js" */
/** @import { FrameView as Frame, GameView as Game } from "../api/schema.js" */

/** @param {Game} game */
export const lastFrame = (game) => game.frames[game.frames.length - 1];

/** @param {Game} game Whether the visitor may move. A move lifts any pause but a player's own. */
export function mayMove(game) {
  const open = game.status === "playing" || (game.status === "paused" && game.paused !== "player");
  if (game.appointment && game.clock) return false;
  return open && game.you.includes(lastFrame(game).turn);
}

/** @param {Game} game How a decided game went, for a visitor who played one side of it. */
export function fortune({ result, you }) {
  if (!result?.winner || you.length !== 1) return null;
  return result.winner === you[0] ? "won" : "lost";
}

/** @param {Frame["move"] & {}} move The names of its captures. */
export const strikeNames = ({ strikes }) =>
  list([...new Set(strikes.map(({ kind }) => t(`common.strike.${kind}`)))]);

/**
 * What the next click is for.
 * @param {Entry} entry
 * @param {boolean} flying
 */
export function instruction(entry, flying) {
  if (entry.complete) return t("game.do.wait");
  if (entry.unconfirmed) return t("game.do.confirm");
  if (entry.stepless) return t(entry.removable.length ? "game.do.clear" : "game.do.pass");
  if (entry.target) return t(entry.removals.length ? "game.do.removeMore" : "game.do.remove");
  if (entry.origin) return t("game.do.arrive", { point: entry.origin });
  if (!entry.movable.length) return t("game.do.place");
  if (entry.targets.length) return t("game.do.placeOrMove");
  return t(flying ? "game.do.fly" : "game.do.move");
}

/**
 * The move that led to a frame, as a sentence.
 * @param {Frame} frame
 */
export function narrate({ move, turn, timed_out, from_hand }) {
  if (!move) return "";
  const colour = colourName(opponent(turn));
  const { origin, target, removals } = move;
  if (!target && removals.length) return t("game.said.clear", { colour, point: removals[0] });
  if (!target) return t(timed_out ? "game.said.pass" : "game.said.forced", { colour });
  const step = origin
    ? t("game.said.move", { colour, origin, target })
    : t("game.said.place", { colour, target });
  const kinds = strikeNames(move);
  const sentences = [
    step,
    from_hand > 0 && t("common.fromHand", { count: from_hand }),
    removals.length > 0 && t("game.said.capture", { kinds, points: list(removals) }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * What the board does not show: a pass or a piece taken from the hand, or the visitor's own timeout
 * before the reply, which may have come in an instant.
 * @param {Game} game
 */
function passes(game) {
  const frame = lastFrame(game);
  if (frame.move?.notation === "pass" || frame.from_hand) return `${narrate(frame)} `;
  const own = game.you.length === 1 && mayMove(game) && game.frames.at(-2)?.timed_out;
  return own ? `${t("game.youPassed")} ` : "";
}

/**
 * What the players have to know besides whose turn it is.
 * @param {Game} game
 */
export function news({ offer, declined, claim, last_chance, awaited, clock, you, link, result, rematch }) {
  const sentences = [];
  if (link && result && !offer && !rematch) sentences.push(t("game.link.over"));
  if (awaited.length && clock) sentences.push(t("game.awaited"));
  if (last_chance.some((colour) => you.includes(colour))) sentences.push(t("game.lastChance"));
  if (claim) sentences.push(t("game.deserted", { colour: colourName(opponent(claim.by)) }));
  if (offer) sentences.push(t(`game.offer.${offer.kind}`, { colour: colourName(offer.by) }));
  if (declined) {
    const { kind, by, withdrawn } = declined;
    const key = withdrawn ? `game.withdrawn.${kind}` : `game.declined.${kind}`;
    sentences.push(t(key, { colour: colourName(withdrawn ? by : opponent(by)) }));
  }
  return sentences.join(" ");
}

/**
 * A headline and a line beneath it.
 * @param {Game} game
 * @param {Entry} entry
 * @returns {[string, string]}
 */
export function situation(game, entry) {
  if (game.result) {
    const result = resultName(game.result);
    const reason = resultReason(game.result, lastFrame(game).position);
    return fortune(game) === "won" ? [t("game.won"), t("game.because", { result, reason })] : [result, reason];
  }
  if (game.status === "waiting") {
    return [t("game.waiting"), t(game.you.length ? "game.waitingHow" : "game.joinHow")];
  }
  if (game.appointment && game.clock) return [t("game.appointment"), t("error.by-appointment")];
  if (game.paused) {
    const onward = t(mayMove(game) ? "game.moveOrResume" : "game.resumeHow");
    return [t("game.paused"), `${t(`game.pause.${game.paused}`)} ${onward}`];
  }
  const frame = lastFrame(game);
  const { turn } = frame;
  const theirs = t("game.turn", { colour: colourName(turn) });
  if (!game.you.length) return [theirs, narrate(frame) || t("game.watching")];
  if (game.by_link && !mayMove(game)) return [theirs, t("game.link.how")];
  // Whoever opens a link has not seen the move being made.
  const passed = game.by_link && frame.move && !entry.origin && !entry.target ? `${narrate(frame)} ` : passes(game);
  if (game.players[turn]?.level) return [theirs, passed + t("game.thinking")];
  if (!mayMove(game)) return [theirs, passed || t("game.theirMove")];
  const headline = game.you.length === 2 ? theirs : t("common.yourTurn");
  return [headline, passed + instruction(entry, frame.phase[turn] === "flying")];
}
