/** What the edition without a server says of itself: starting, ready for offline, and trouble. */

import { hrefOf } from "../core/addresses.js";
import { button, iconButton } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { loadAreas, t } from "../core/i18n.js";
import { changes, note, start, state } from "./bridge.js";
import { install } from "./installing.js";

const PYTHON_FOLLOWS_AFTER = 2000;
const progress = h("progress", { max: 1, "aria-labelledby": "starting" });
const words = h("span", { id: "starting" });
const starting = h("div", { class: "card starting", role: "status", hidden: true }, words, progress);
const warning = h("div", { class: "unsaved", role: "alert" });
const footer = h("footer", { class: "edition small muted" });

/** Whether the site would work with no network. */
export function offlineLine() {
  const sentences = {
    coming: t("device.offline.coming"),
    ready: t("device.offline.ready"),
    failed: t("device.offline.failed"),
    impossible: t("device.offline.impossible"),
  };
  return h("p", { class: "offline", "data-state": state.offline }, sentences[state.offline]);
}

export const installButton = () => state.installable && button(t("device.install"), install);

function troubleCard() {
  if (!state.trouble) return null;
  const causes = {
    full: t("device.trouble.full"),
    forbidden: t("device.trouble.forbidden"),
    outdated: t("device.trouble.outdated"),
  };
  return h(
    "div",
    { class: "row" },
    h("p", { class: "grow" }, causes[state.trouble], " ", h("a", { href: hrefOf("/backup") }, t("device.save"))),
    iconButton("close", t("common.dismiss"), () => note({ trouble: undefined })),
  );
}

function draw() {
  assign(document.documentElement, { "data-offline": state.offline });
  starting.hidden = state.started || !state.awaited;
  words.textContent = t("device.starting");
  progress.value = state.loaded;
  fill(warning, troubleCard());
  fill(footer, offlineLine(), installButton());
}

await loadAreas(["common", "device"]);
document.getElementById("main")?.before(warning);
document.body.append(footer, starting);
changes.addEventListener("change", draw);
new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["lang"] });
draw();
setTimeout(start, PYTHON_FOLLOWS_AFTER);
