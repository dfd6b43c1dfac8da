/** The buttons under the status line: the answers that the game is waiting for. */

import { button, linkButton } from "../core/controls.js";
import { t } from "../core/i18n.js";
import { timeLeft } from "../core/words.js";
import { fortune, mayMove } from "./status.js";

/** @import { GameView } from "./view.js" */

/**
 * A button that answers the standing offer and no other, since a new offer gets a new button.
 * @param {GameView} view
 * @param {string} label
 * @param {"accept" | "decline"} type
 */
function answer(view, label, type) {
  const offer = view.game.offer_id;
  const look = type === "accept" ? "button primary" : "button";
  const attributes = { class: look, "data-key": `${type}:${offer}`, "data-once": true };
  return button(label, () => view.act(type, { offer }), attributes);
}

/** @param {GameView} view */
function claim(view) {
  const { claim, you } = view.game;
  if (!claim || !you.includes(claim.by)) return [];
  const left = claim.in - view.connection.age;
  const label = left > 0 ? t("game.claimIn", { time: timeLeft(left) }) : t("game.claim");
  const attributes = { "data-key": "claim", "data-once": true, "aria-disabled": `${left > 0}` };
  return [button(label, () => left <= 0 && view.act("claim"), attributes)];
}

/** @param {GameView} view */
export function prompts(view) {
  const { game } = view;
  if (!view.live && !game.result) {
    return [button(t("game.return"), () => view.show(Infinity), { class: "button primary return" })];
  }
  if (view.board.entry.unconfirmed && mayMove(game)) {
    return [
      button(t("game.confirm"), () => view.board.confirm(), { class: "button primary" }),
      button(t("common.cancel"), () => view.board.cancel()),
    ];
  }
  const another = linkButton("/", t("common.newGame"));
  if (game.rematch) {
    const next = `/game/${game.rematch}`;
    if (game.tournament) return [linkButton(next, t("game.toSecond"), true)];
    return [linkButton(next, t("game.toRematch"), true), another];
  }
  if (!game.you.length) return [];
  // An offer that may have been sent cannot be withdrawn.
  if (game.by_link && game.offer && game.you.includes(game.offer.by)) return [];
  if (game.offer) {
    const answers = game.you.includes(game.offer.by)
      ? [answer(view, t("game.withdraw"), "decline")]
      : [answer(view, t("game.accept"), "accept"), answer(view, t("game.decline"), "decline")];
    return [...answers, ...claim(view)];
  }
  if (!game.result) return claim(view);
  if (game.tournament) return [];
  // After a win or a loss against the computer, the next level or the review comes first.
  // So does a link that has yet to be sent.
  const look = (!game.online && fortune(game)) || game.link ? "button" : "button primary";
  const again = { class: look, "data-key": "rematch", "data-once": true };
  return [button(t("game.rematch"), () => view.act("rematch"), again), another];
}
