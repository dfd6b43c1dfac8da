/** Every page. This table is all that a new page has to change. */

/**
 * @typedef {object} Route
 * @property {string} path where ":name" stands for one segment
 * @property {string} page the module under pages/, which exports `mount`
 * @property {string[]} [areas] catalogues under locales/LANG/, besides common and error
 * @property {string} [label] the key of its entry in the menu, which follows this table's order
 * @property {string} [under] the page that leads to it, in the menu's stead
 * @property {boolean} [server] whether it needs a server
 * @property {boolean} [host] whether it is for the server's host alone
 * @property {boolean} [open] whether it is for those too who are no members of the club
 */

/** @type {Route} what a stranger is shown where the club is by invitation */
export const DOOR = { path: "/join", page: "join", areas: ["recovery"], server: true, open: true };

/** @type {Route[]} */
export const ROUTES = [
  { path: "/", page: "home", areas: ["home", "progress"], label: "common.nav.play" },
  { path: "/game/:id", page: "game", areas: ["game"] },
  { path: "/link/:packed", page: "link", areas: ["game"] },
  { path: "/train", page: "train", areas: ["progress"], label: "common.nav.train" },
  { path: "/train/progress/:variant", page: "train", areas: ["progress"] },
  { path: "/train/mistakes/:variant", page: "drill", areas: ["game", "study", "learn", "review", "reason", "coach", "progress"] },
  { path: "/train/openings", page: "openings", areas: ["game", "study", "openings"] },
  { path: "/train/openings/:variant", page: "openings", areas: ["game", "study", "openings"] },
  { path: "/train/lines", page: "lines", areas: ["game", "study", "openings"] },
  { path: "/train/lines/:variant", page: "lines", areas: ["game", "study", "openings"] },
  { path: "/train/lines/:variant/:item", page: "rehearsal", areas: ["game", "study", "learn", "openings"] },
  { path: "/train/endings", page: "endingList", areas: ["openings", "endings"] },
  { path: "/train/endings/:variant", page: "endingList", areas: ["openings", "endings"] },
  { path: "/train/endings/:variant/:name", page: "ending", areas: ["game", "study", "learn", "endings"] },
  { path: "/learn", page: "course", areas: ["learn", "course"], under: "/train" },
  { path: "/learn/:variant", page: "course", areas: ["learn", "course"] },
  { path: "/learn/:variant/:name", page: "lesson", areas: ["game", "study", "learn", "course"] },
  { path: "/puzzles", page: "puzzleList", areas: ["learn"], under: "/train" },
  { path: "/puzzles/:variant", page: "puzzleList", areas: ["learn"] },
  { path: "/puzzles/:variant/sheet", page: "puzzleSheet", areas: ["game", "learn"] },
  { path: "/puzzles/:variant/:id", page: "puzzle", areas: ["game", "study", "learn", "reason"] },
  { path: "/analysis", page: "analysis", areas: ["game", "study"], label: "common.nav.analysis" },
  { path: "/analysis/setup", page: "setup", areas: ["home", "study"] },
  { path: "/analysis/:id", page: "analysis", areas: ["game", "study"] },
  { path: "/review", page: "review", areas: ["game", "study", "review", "reason", "progress"] },
  { path: "/review/:id", page: "review", areas: ["game", "study", "review", "reason", "progress"] },
  { path: "/shared/:game", page: "shared", areas: ["game", "study", "share"] },
  { path: "/games", page: "myGames", areas: ["club"], label: "common.nav.games" },
  { path: "/import", page: "import", areas: ["files", "club"], under: "/games" },
  { path: "/rules", page: "rules", areas: ["rules"], label: "common.nav.rules" },
  { path: "/rules/:variant", page: "rules", areas: ["rules"] },
  { path: "/variants", page: "variants", areas: ["variants", "home"], under: "/" },
  { path: "/lobby", page: "lobby", areas: ["club"], label: "common.nav.lobby", server: true },
  { path: "/tournaments", page: "tournamentList", areas: ["tournament", "home"], label: "common.nav.tournaments", server: true },
  { path: "/t", page: "tournamentList", areas: ["tournament", "home"], under: "/tournaments", server: true },
  { path: "/t/:id", page: "tournament", areas: ["tournament"], server: true },
  { path: "/t/:id/screen", page: "projector", areas: ["tournament"], server: true },
  { path: "/leaderboard", page: "leaderboard", areas: ["club"], label: "common.nav.leaderboard", server: true },
  { path: "/leaderboard/:variant", page: "leaderboard", areas: ["club"], server: true },
  { path: "/settings", page: "settings", areas: ["settings"], label: "common.nav.settings" },
  { path: "/profile", page: "profile", areas: ["club", "recovery"], label: "common.nav.profile", under: "/settings", server: true },
  { path: "/transfer", page: "transfer", areas: ["club", "recovery"], open: true, server: true },
  { path: "/host", page: "host", areas: ["club", "host", "recovery"], label: "common.nav.host", under: "/settings", server: true, host: true },
  { path: "/club", page: "club", server: true, open: true },
  DOOR,
  { path: "/backup", page: "backup", areas: ["device", "club"], label: "common.nav.backup", under: "/settings" },
  { path: "/tables", page: "tables", areas: ["tables"], label: "common.nav.tables", under: "/settings", server: true },
  { path: "/tables/:variant", page: "tables", areas: ["tables"], server: true },
];
