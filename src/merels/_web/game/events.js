/** What a change in a game sounds like, to the ear and to a screen reader, and a capture's name. */

import { t } from "../core/i18n.js";
import { play } from "../core/sound.js";
import { fortune, lastFrame, narrate, strikeNames } from "./status.js";

/** @import { GameView as Game } from "../api/schema.js" */

/**
 * @param {import("./view.js").GameView} view
 * @param {Game} before
 */
export function herald(view, before) {
  const { game } = view;
  const frame = lastFrame(game);
  if (game.frames.length > before.frames.length && frame.move) {
    const added = game.frames.slice(before.frames.length);
    const unmarked = game.frames.at(-2)?.marked.length && !frame.marked.length;
    view.announce([...added.map(narrate), ...(unmarked ? [t("common.unmarked")] : [])].join(" "));
    for (const { move, from_hand } of added.slice(-2)) {
      if (move?.target && (move.removals.length || from_hand)) view.callOut(strikeNames(move), move.target);
    }
    const { origin, removals } = frame.move;
    // The visitor's own move sounded when it was made.
    const own = game.you.includes(game.frames[game.frames.length - 2].turn);
    if (frame.move.notation === "pass") play(frame.timed_out ? "refuse" : "notify");
    else if (!own) play(removals.length || frame.from_hand ? "capture" : origin ? "slide" : "place");
  }
  if (game.result && !before.result) {
    play(!game.result.winner ? "draw" : fortune(game) === "lost" ? "loss" : "win");
  }
  // An offer that is accepted ends the game, shortens it or starts another.
  const accepted = game.rematch || game.frames.length < before.frames.length;
  const ended = game.result && !before.result;
  if (before.offer && !game.offer && !game.declined && !accepted && !ended) {
    view.lapsed = { kind: before.offer.kind, seq: game.seq };
  }
  const theirs = game.offer && !game.you.includes(game.offer.by);
  const offered = theirs && game.offer_id !== before.offer_id;
  if (offered || (before.status === "waiting" && game.status === "playing")) play("notify");
}
