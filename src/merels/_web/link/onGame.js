/** Sending a game by link to the friend whose turn it is. */

import * as backend from "../api/backend.js";
import { urlOf } from "../core/addresses.js";
import { button, copyLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {string} url */
const share = (url) => navigator.share({ url }).catch(() => {}); // Also if the visitor thinks better of it.

/** @param {string} url */
function showWays(url) {
  const dialog = h("dialog", { class: "card", "aria-label": t("game.link.send") });
  const named = { type: "text", class: "grow", readonly: true, "aria-label": t("common.link") };
  const field = h("input", { ...named, value: url });
  const copy = async () => (await copyLink(field)) && dialog.close();
  const picture = button(t("game.link.qr"), async () => {
    const { qr } = await backend.qrCode(url);
    picture.replaceWith(h("img", { class: "qr", src: qr, alt: t("common.qr") }));
  });
  dialog.append(
    h(
      "div",
      { class: "stack" },
      h("h2", {}, t("game.link.send")),
      h("div", { class: "row" }, field, button(t("common.copy"), copy, { class: "button primary" })),
      picture,
      h("div", { class: "row end" }, button(t("common.dismiss"), () => dialog.close())),
    ),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

/** @param {import("../game/view.js").GameView} view */
export function extend(view) {
  function prompts() {
    const { link, rematch } = view.game;
    if (!link || rematch || view.holdsMove) return null;
    // What follows a "#" is sent to no host, so the game shows in no log.
    const url = `${urlOf("/")}#/link/${link}`;
    const sheet = "share" in navigator;
    const look = { class: "button primary leading", "data-key": "send", "data-send-link": url, value: url };
    return [
      button(t("game.link.send"), () => (sheet ? share(url) : showWays(url)), look),
      sheet && button(t("game.link.ways"), () => showWays(url)),
    ];
  }
  return { prompts };
}
