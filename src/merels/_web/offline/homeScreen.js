/** Apple gives an app on the home screen a storage of its own, so a backup must carry the games over. */

import { iconButton, pageLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { recall, remember } from "../core/prefs.js";

/** An iPad calls itself a Mac, but only Safari has `standalone`. */
const APPLE = /iPhone|iPad/.test(navigator.userAgent) || "standalone" in navigator;
const INSTALLED =
  Boolean(/** @type {any} */ (navigator).standalone) || matchMedia("(display-mode: standalone)").matches;

/** How to move to the home screen, or how to fetch the games once there. Null on other devices. */
export function homeScreenSteps() {
  if (!APPLE) return null;
  const steps = INSTALLED
    ? [t("device.apple.saveThere"), t("device.apple.restoreHere")]
    : [t("device.apple.save"), t("device.apple.add"), t("device.apple.restore")];
  return [h("p", {}, t("device.apple.apart")), h("ol", { class: "stack" }, steps.map((step) => h("li", {}, step)))];
}

/** Tells a newly installed app why it is empty, until it is answered. @param {() => void} redraw */
export function emptyAppCard(redraw) {
  if (!APPLE || !INSTALLED || recall("toldOfEmptyApp", false)) return null;
  const done = () => (remember("toldOfEmptyApp", true), setTimeout(redraw));
  const link = pageLink("/backup", t("device.apple.fetch"), { onclick: done });
  const words = h("p", { class: "grow" }, t("device.apple.apart"), " ", link);
  return h("div", { class: "row" }, words, iconButton("close", t("common.dismiss"), done));
}
