/** A link for others to open, and the host's switch without which they could not. */

import * as backend from "../api/backend.js";
import { button, shareLink } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { loadAreas, t } from "../core/i18n.js";
import { watchNetwork } from "./network.js";

/**
 * @param {() => Promise<import("../api/schema.js").LinkView>} ask for the link as it is now
 * @param {(link: import("../api/schema.js").LinkView) => import("../core/dom.js").Child} [show]
 */
export async function invitation(ask, show = shareLink) {
  const place = h("div", { class: "stack invitation" });
  const [{ host }] = await Promise.all([backend.me(), loadAreas(["network"])]);

  /** @param {boolean} open @returns {HTMLElement} */
  function switchTo(open) {
    const look = { class: open ? "button primary" : "button", "data-key": "network" };
    const turn = () => backend.setNetwork(open).then(draw).then(watchNetwork);
    return button(open ? t("network.open") : t("network.close"), turn, look);
  }

  /** @param {string} text */
  const note = (text) => h("p", { class: "muted small" }, text);

  /** @returns {Promise<unknown>} */
  async function draw() {
    const [link, network] = await Promise.all([ask(), host ? backend.network() : null]);
    if (network?.open) return fill(place, show(link), note(t("network.opened")), switchTo(false));
    if (link.reachable || !network?.switchable) return fill(place, show(link));
    // A QR code for this machine's own address would lead a phone nowhere.
    const [, field] = shareLink(link);
    fill(place, h("p", {}, t("network.closed")), switchTo(true), note(t("network.local")), field);
  }

  await draw();
  return place;
}
