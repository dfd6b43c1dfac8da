/** Starts the page: the header, the visitor's identity, and whatever the address asks for. */

import * as backend from "./api/backend.js";
import { watchChallenges } from "./club/challenges.js";
import { lookForTurns } from "./club/turns.js";
import { SERVERLESS } from "./core/addresses.js";
import { drawHeader } from "./core/header.js";
import { loadAreas } from "./core/i18n.js";
import { recall } from "./core/prefs.js";
import { startRouter } from "./core/router.js";
import "./core/settings.js";
import { ignoreDoubleTaps } from "./core/doubleTaps.js";

await loadAreas(["common", "error"]);
ignoreDoubleTaps();
startRouter(() => {
  drawHeader();
  if (SERVERLESS) return;
  // Whatever keeps these from being shown, the page itself will say.
  import("./club/footer.js").then((club) => club.drawFooter()).catch(() => {});
  import("./club/recovery.js").then((club) => club.offerRecovery()).catch(() => {});
});
watchChallenges();

if (!SERVERLESS) {
  backend.identify().then(
    ({ host }) => Promise.all([lookForTurns(), host && import("./club/network.js").then((page) => page.watchNetwork())]),
    () => {}, // The page itself says that the server is away.
  );
}

const tournament = recall("tournament", "");
if (tournament) import("./tournament/follow.js").then((page) => page.followTournament(tournament));

// Notes left in the browser join the visitor's data without a visit to the analysis board.
if (["analyses", "unsentNotes"].some((name) => Object.keys(recall(name, {})).length)) {
  Promise.all([import("./study/notes.js"), backend.identify()])
    .then(([notes]) => notes.sendUnsentNotes())
    .catch(() => {}); // They stay, for the next visit.
}
