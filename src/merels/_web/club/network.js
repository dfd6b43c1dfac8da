/** Asks the host whether to open the network again, after a restart has shut their players out. */

import * as backend from "../api/backend.js";
import { complain, confirm } from "../core/controls.js";
import { h } from "../core/dom.js";
import { loadAreas, t } from "../core/i18n.js";
import { refresh } from "../core/router.js";

const EVERY = 3000;
let timer = 0;
/** @type {HTMLElement | null} the question, while it is shown */
let asked = null;

async function ask() {
  const body = (asked = h("p"));
  await loadAreas(["network"]);
  body.append(t("network.againHow"));
  const open = await confirm({ title: t("network.again"), body, yes: t("network.open") });
  // Another tab may have answered meanwhile.
  if (open || (await backend.network()).interrupted) await backend.setNetwork(open);
  await refresh();
}

/** Look now, and go on looking for as long as a restart could shut anybody out. */
export async function watchNetwork() {
  const network = await backend.network().catch(() => null);
  if (network?.interrupted && !asked) {
    ask()
      .catch(complain)
      .finally(() => (asked = null));
  } else if (network && !network.interrupted) asked?.closest("dialog")?.close();
  clearTimeout(timer);
  if (!network || network.open || network.interrupted) timer = setTimeout(watchNetwork, EVERY);
}
