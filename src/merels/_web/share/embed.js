/** embed.html: a shared game alone, for a frame in somebody else's page. */

import { explain } from "../api/errors.js";
import { fileUrl, here } from "../core/addresses.js";
import { fill, h } from "../core/dom.js";
import { readJson } from "../core/files.js";
import { loadAreas, t } from "../core/i18n.js";
import { unpack } from "./packing.js";
import { replay } from "./replay.js";

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const { fragment } = here();
const areas = loadAreas(["common", "error", "game", "study", "share", "device"]);
try {
  const catalogue = readJson("variants.json");
  await areas;
  fill(main, h("p", { class: "empty", role: "status" }, t("device.starting")));
  const href = `${fileUrl("../")}#/shared/${fragment}`;
  const open = h("a", { class: "small", href, target: "_blank" }, t("share.open"));
  const shown = replay(await unpack(fragment), await catalogue, new AbortController().signal, open);
  document.title = `${shown.title} · Merels`;
  fill(main, shown.element);
} catch (error) {
  fill(main, h("p", { class: "empty", role: "alert" }, explain(error)));
}
