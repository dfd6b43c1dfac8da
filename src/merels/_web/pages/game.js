/** /game/ID: a game, for its players and its spectators. */

import { explain } from "../api/errors.js";
import { prettyMove } from "../board/notation.js";
import { noteChallenge } from "../club/challenges.js";
import { lookForTurns } from "../club/turns.js";
import { closeDialogs, toast } from "../core/controls.js";
import { fill, h, own } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { failurePage, navigate } from "../core/router.js";
import { variantOf } from "../core/variants.js";
import { daysOf, variantName } from "../core/words.js";
import { Connection } from "../game/connection.js";
import { herald } from "../game/events.js";
import { EXTENSIONS } from "../game/extensions.js";
import { mayMove } from "../game/status.js";
import { Ticker } from "../game/ticker.js";
import { GameView } from "../game/view.js";

/** @import { GameView as Game } from "../api/schema.js" */

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ params, catalogue, signal, setTitle, onLanguage }) {
  const extensions = await Promise.all(EXTENSIONS.map(async (load) => (await load()).extend));
  signal.throwIfAborted();
  const root = h("div");
  const ticker = new Ticker();
  /** @type {GameView | undefined} */
  let view;
  /** @type {Game | undefined} */
  let before;
  let life = new AbortController();
  signal.addEventListener("abort", () => life.abort());

  /** @param {Game} game */
  function build(game) {
    life.abort();
    life = new AbortController();
    const variant = variantOf(catalogue, game);
    view = new GameView(connection, variant, extensions, life.signal, view);
    fill(root, own(view.element));
    return view;
  }

  function changed() {
    const { game } = connection;
    if (!game) {
      const { pending } = connection;
      const unsent = pending && h("p", {}, t("game.unsent", { move: prettyMove(pending.move) }));
      const words = [h("h1", {}, t("game.connecting")), unsent];
      // A refusal that is already shown says more.
      if (!root.firstChild) fill(root, h("div", { class: "connecting stack" }, words));
      return;
    }
    noteChallenge(game);
    const shown = view ?? build(game);
    if (before && before !== game) {
      // A match's first result stays on screen, until its tournament calls for the second game.
      if (game.rematch && !before.rematch && game.you.length && !game.tournament)
        return navigate(`/game/${game.rematch}`);
      if (game.you[0] !== before.you[0]) shown.board.flipped = game.you[0] === "black";
      if (game.seq !== before.seq || game.status !== before.status) {
        // A player is brought back to the game, lest the clock run out unseen.
        if (game.you.length || shown.ply >= game.frames.length - 1) shown.looking = null;
        shown.clear();
      }
      const missed = before.status === "waiting" && game.status === "playing" && !game.you.length;
      if (missed) toast(t("error.seat-taken"));
      if (game.result && !before.result) closeDialogs();
      herald(shown, before);
    }
    if (daysOf(game.clock) && (game.seq !== before?.seq || game.status !== before.status)) lookForTurns();
    before = game;
    shown.draw();
    ticker.tick(shown);
    const due = game.online && mayMove(game) ? `${t("common.yourTurn")} · ` : "";
    setTitle(due + variantName(shown.variant));
  }

  const connection = new Connection(
    params.id,
    {
      changed,
      refused: (error) => (view ? view.say(explain(error), "bad") : fill(root, failurePage(error))),
      overtaken: (move) => view?.say(t("game.overtaken", { move: prettyMove(move) }), "bad"),
      gone: (error) => {
        view = undefined;
        life.abort();
        closeDialogs();
        onLanguage(() => fill(root, failurePage(error)));
        fill(root, failurePage(error));
      },
    },
    signal,
  );

  onLanguage(() => {
    if (connection.game) build(connection.game);
    changed();
  });
  const timer = setInterval(() => view && ticker.tick(view), 100);
  signal.addEventListener("abort", () => clearInterval(timer));
  return root;
}
