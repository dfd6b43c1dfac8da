/** What covers the board while nobody can move: an invitation to send or to take, or the pause. */

import * as backend from "../api/backend.js";
import { COLOURS, opponent } from "../board/notation.js";
import { forgetChallenge, noteChallenge } from "../club/challenges.js";
import { invitation } from "../club/invitation.js";
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { navigate } from "../core/router.js";
import { clockName, colourName, isolated, playerName, variantName } from "../core/words.js";

/** @import { GameView } from "./view.js" */

/** @param {GameView} view */
async function invite({ game }) {
  const link = await invitation(() => backend.invitation(game.id));
  const cancel = async () => {
    forgetChallenge(game.id);
    // Leaving first keeps the page from announcing that its own game has vanished.
    await navigate("/", { replace: true });
    await backend.deleteGame(game.id).catch((error) => {
      noteChallenge(game); // Somebody may have joined just now.
      throw error;
    });
  };
  return h(
    "div",
    { class: "card stack invite" },
    h(
      "div",
      { class: "row apart" },
      h("h2", {}, t("game.invite")),
      button(t("common.cancel"), cancel),
    ),
    link,
  );
}

/**
 * Loading the link takes no seat, since a chat app may load it before its user does.
 * @param {GameView} view
 */
async function join({ game, variant, connection }) {
  const host = COLOURS.find((colour) => game.players[colour]) ?? "white";
  const sit = async () => {
    await backend.joinGame(game.id);
    connection.reopen();
  };
  const facts = [
    variantName(variant),
    clockName(game.clock),
    t("game.joinAs", { colour: colourName(opponent(host)) }),
  ];
  return h(
    "div",
    { class: "card stack invite" },
    h("h2", {}, t("game.invitedBy", { name: isolated(playerName(game, host)) })),
    h("p", { class: "muted" }, facts.join(" · ")),
    button(t("common.join"), sit, { class: "button primary" }),
  );
}

/** @param {GameView} view */
async function pause(view) {
  const resume = () => view.act("resume");
  return button([icon("play"), t("game.resume")], resume, { class: "button primary" });
}

/**
 * The function that makes what covers the board now, if anything does.
 * @param {GameView} view
 */
export function overlayOf({ game, live }) {
  if (game.status === "waiting") return game.you.length ? invite : join;
  return game.paused === "player" && live ? pause : null;
}
