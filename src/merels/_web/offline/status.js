/** What the edition without a server says of itself: starting, ready for offline, and trouble. */

import { fileUrl } from "../core/addresses.js";
import { button, iconButton, pageLink } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { loadAreas, t } from "../core/i18n.js";
import { recall, remember } from "../core/prefs.js";
import { changes, note, start, started, state } from "./bridge.js";
import { emptyAppCard } from "./homeScreen.js";
import { install } from "./installing.js";

const PYTHON_FOLLOWS_AFTER = 2000;
/** Copies of the site on one host share the visitor's data, and an older one cannot read a newer one's. */
const THIS_COPY = new URL("../", fileUrl("")).href;
const progress = h("progress", { max: 1, "aria-labelledby": "starting" });
const words = h("span", { id: "starting" });
const starting = h("div", { class: "starting", role: "status", hidden: true }, words, progress);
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
  const able = recall("ableCopy", THIS_COPY);
  const advice =
    state.trouble === "outdated" && able !== THIS_COPY
      ? [t("device.trouble.elsewhere"), " ", h("a", { href: able }, able)]
      : [causes[state.trouble], " ", pageLink("/backup", t("device.save"))];
  return h(
    "div",
    { class: "row" },
    h("p", { class: "grow" }, advice),
    iconButton("close", t("common.dismiss"), () => note({ trouble: undefined })),
  );
}

function draw() {
  assign(document.documentElement, { "data-offline": state.offline });
  starting.hidden = state.started ? state.fetched === null : !state.awaited;
  fill(words, t(state.started ? "device.fetching" : "device.starting"));
  progress.value = state.started ? (state.fetched ?? 1) : state.loaded;
  fill(warning, troubleCard() ?? emptyAppCard(draw));
  fill(footer, offlineLine(), installButton());
}

await loadAreas(["common", "device"]);
document.getElementById("main")?.before(warning);
document.body.append(footer, starting);
changes.addEventListener("change", draw);
started.then(() => state.trouble || remember("ableCopy", THIS_COPY));
addEventListener("storage", draw);
new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["lang"] });
draw();
setTimeout(() => state.awaited || start(), PYTHON_FOLLOWS_AFTER);
