/** The API's requests and views. `make types` writes this file from the Python. */

/**
 * Something to do in a game.
 *
 * `seq` names the state that the player saw, `colour` whose action it is, and `offer` the offer
 * that it answers, so that a doubled or late action changes nothing.
 */
export interface Action {
  type:
    | "move"
    | "resign"
    | "draw"
    | "takeback"
    | "rematch"
    | "accept"
    | "decline"
    | "claim"
    | "abort"
    | "pause"
    | "resume"
    | "ping";
  id?: number | string | null;
  move?: string | null;
  seq?: number | null;
  colour?: ("white" | "black") | null;
  offer?: number | null;
}
/**
 * Whether the first try at a drill was right, with no hint.
 */
export interface Answer {
  right: boolean;
}
/**
 * The games of the present round that are played on a screen.
 */
export interface BoardsView {
  games: SummaryView[];
}
/**
 * A game as a line of a list. `moves_played` is the number of its last move.
 */
export interface SummaryView {
  own?: VariantView;
  id: string;
  version: number;
  seq: number;
  variant: string;
  rules: {
    [k: string]: string;
  };
  status: "waiting" | "playing" | "paused" | "over";
  paused: ("player" | "away" | "server" | "passes") | null;
  result: ResultView | null;
  online: boolean;
  by_link: boolean;
  listed: boolean;
  rated: boolean;
  created: number;
  updated: number;
  you: ("white" | "black")[];
  players: {
    white: PlayerView | null;
    black: PlayerView | null;
  };
  clock: ClockView | null;
  offer: OfferView | null;
  offer_id: number;
  declined: DeclinedView | null;
  claim: ClaimView | null;
  last_chance: ("white" | "black")[];
  awaited: ("white" | "black")[];
  appointment: boolean;
  rematch: string | null;
  tournament: string | null;
  aided: boolean | null;
  mine: ("white" | "black") | null;
  date: string | null;
  plies: number;
  moves_played: number;
  position: string;
  turn: "white" | "black";
  pieces: {
    white: string[];
    black: string[];
  };
}
/**
 * All that is needed to draw a game's board and to offer its rule keys and levels.
 *
 * A game that Merels does not ship has a `definition`, and may have `titles` by language.
 */
export interface VariantView {
  points: PointView[];
  lines: string[][];
  columns: number[];
  rows: number[];
  stone: number;
  step: number;
  name: string;
  title: string;
  titles: {
    [k: string]: string;
  };
  definition: string;
  family: "mills" | "captures";
  chooses_removals: boolean;
  pieces: number;
  fewest: number;
  slide_while_placing: boolean;
  first_mill_wins: boolean;
  timeout: "loses" | "passes";
  start: string;
  rules: RuleKeyView[];
  presets: PresetView[];
  ratings: {
    [k: string]: number;
  };
}
/**
 * A point, with `y` growing upward from White's side.
 */
export interface PointView {
  name: string;
  x: number;
  y: number;
}
/**
 * A choice of one of `values`, a subset of them, or a number from `least` to `most` or 0.
 */
export interface RuleKeyView {
  key: string;
  kind: "choice" | "subset" | "number";
  default: string;
  values: string[];
  least: number;
  most: number;
}
/**
 * Rule keys that have a name, and a move that shows them.
 *
 * `official` ones can be rated. `one_way` says that the move may not be reversed at once.
 */
export interface PresetView {
  name: string;
  rules: {
    [k: string]: string;
  };
  official: boolean;
  position: string;
  move: MoveView;
  after: string;
  one_way: boolean;
}
/**
 * A whole turn. A placement has no `origin`, and a pass or a lone removal no `target`.
 */
export interface MoveView {
  notation: string;
  origin: string | null;
  target: string | null;
  removals: string[];
  strikes: StrikeView[];
}
/**
 * A line that a move makes count: a "mill", or one of the named captures.
 */
export interface StrikeView {
  kind: string;
  points: string[];
}
/**
 * How a game ended. `winner` is null for a draw.
 */
export interface ResultView {
  winner: ("white" | "black") | null;
  reason: string;
}
/**
 * The holder of a seat. `level` is set for the computer, and `rating` in a rated game.
 */
export interface PlayerView {
  nickname: string;
  level: string | null;
  bot: boolean;
  present: boolean;
  rating: number | null;
  rating_change: number | null;
}
/**
 * A clock, with the milliseconds that each side had left when the view was made.
 */
export interface ClockView {
  move_seconds: number | null;
  total_seconds: number | null;
  increment_seconds: number;
  white: number;
  black: number;
  running: ("white" | "black") | null;
}
/**
 * A standing offer.
 */
export interface OfferView {
  kind: "draw" | "takeback" | "rematch";
  by: "white" | "black";
}
/**
 * An offer that the opponent declined, or that its maker withdrew.
 */
export interface DeclinedView {
  kind: "draw" | "takeback" | "rematch";
  by: "white" | "black";
  withdrawn: boolean;
}
export interface ClaimView {
  by: "white" | "black";
  in: number;
}
/**
 * The games, the levels from the weakest, the limits, and the encodings of game files.
 */
export interface CatalogueView {
  variants: VariantView[];
  levels: string[];
  limits: {
    [k: string]: number;
  };
  encodings: string[];
}
/**
 * A chapter, whose analysis is under `key`.
 */
export interface ChapterView {
  key: string;
  title: string;
}
/**
 * A study, with its chapters in their order.
 */
export interface ChaptersView {
  name: string;
  chapters: ChapterView[];
}
/**
 * What to change of a visitor. `ranked` opts in to ratings and the leaderboard.
 */
export interface Choices {
  nickname?: string | null;
  ranked?: boolean | null;
  bot?: true | null;
}
/**
 * A transfer code, or the club's invitation code.
 */
export interface Claim {
  code: string;
}
/**
 * What a transfer code, or a code that `recovers`, would do to the browser that asks.
 *
 * It becomes the visitor `nickname`, unless it is the `same` one already. If it `merges`, it
 * brings so many `games` and items of `progress`, of which the `shared` running games
 * between the two go on as games on one screen. If not, its old visitor lives on elsewhere.
 */
export interface ClaimPreviewView {
  nickname: string;
  recovers: boolean;
  same: boolean;
  merges: boolean;
  games: number;
  shared: number;
  ratings: MergedRatingView[];
  progress: number;
}
/**
 * The rating that two visitors' ratings in a game become.
 */
export interface MergedRatingView {
  variant: string;
  rating: number;
}
/**
 * Either seconds for each move, or seconds in all with an increment.
 */
export interface ClockChoiceInput {
  move_seconds?: number | null;
  total_seconds?: number | null;
  increment_seconds?: number;
}
/**
 * Either seconds for each move, or seconds in all with an increment.
 */
export interface ClockChoiceOutput {
  move_seconds?: number | null;
  total_seconds?: number | null;
  increment_seconds?: number;
}
/**
 * What to change. `by_invitation` makes a new code, or with false lets anybody join.
 */
export interface ClubChange {
  name?: string | null;
  legal?: string | null;
  privacy?: string | null;
  by_invitation?: boolean | null;
}
/**
 * The host's words, as plain text. Only the host is shown the `invitation`.
 */
export interface ClubView {
  name: string;
  legal: string;
  privacy: string;
  invitation: InvitationView | null;
}
/**
 * The code without which nobody joins, and a link that carries it.
 */
export interface InvitationView {
  url: string;
  qr: string;
  reachable: boolean;
  code: string;
}
/**
 * A game's lessons, and the games that have any.
 */
export interface CourseView {
  variants: string[];
  lessons: LessonView[];
}
/**
 * A lesson, whose words are in the catalogues under its name.
 */
export interface LessonView {
  name: string;
  state: ("tried" | "helped" | "solved") | null;
  position: string;
  steps: StepView[];
}
/**
 * A task, each move that fulfils it, and the moves that follow.
 */
export interface StepView {
  task: string;
  accept: string[];
  replies: string[];
}
/**
 * The puzzle of the day.
 */
export interface DailyView {
  id: string;
  position: string;
}
/**
 * How many positions there are, how many are due, and when the next of the others is.
 */
export interface DeckView {
  total: number;
  due: number;
  next_due: number | null;
}
/**
 * A line of play.
 */
export interface DescribedView {
  variant: string;
  rules: {
    [k: string]: string;
  };
  frames_from: number;
  frames: FrameView[];
  legal: MoveView[];
  protected: string[];
  result: ResultView | null;
  own?: VariantView;
}
/**
 * A position, and the move that led to it. `lost` counts captures since the start.
 *
 * `timed_out` marks a pass that the clock made. The move took `from_hand` pieces from the hand.
 */
export interface FrameView {
  move: MoveView | null;
  position: string;
  turn: "white" | "black";
  pieces: {
    white: string[];
    black: string[];
  };
  marked: string[];
  hands: {
    white: number;
    black: number;
  };
  lost: {
    white: number;
    black: number;
  };
  phase: {
    white: "placing" | "moving" | "flying";
    black: "placing" | "moving" | "flying";
  };
  timed_out: boolean;
  from_hand: number;
}
/**
 * A game on the board of one of ours.
 */
export interface Design {
  title: string;
  board: string;
  pieces: number;
  slide_while_placing?: boolean;
  first_mill_wins?: boolean;
  rules?: {
    [k: string]: string;
  };
}
/**
 * A position to try again, with the game and the move in which it went wrong.
 */
export interface DrillView {
  id: string;
  game: string;
  rules: {
    [k: string]: string;
  };
  position: string;
  played: string;
  goal: "win" | "draw";
  keeps: string[];
}
/**
 * The first position that is due, if any is, and whether the whole game is solved here.
 */
export interface DrillsView {
  total: number;
  due: number;
  next_due: number | null;
  solved: boolean;
  drill: DrillView | null;
}
/**
 * When a position comes back.
 */
export interface DueView {
  due: number;
}
/**
 * Which of an ending's positions, counted from 0, and both sides' moves so far.
 */
export interface EndingMoves {
  number: number;
  moves?: string[];
}
/**
 * Where a drill stands after `reply`, unless that punishes a slip. `best` is a hint.
 */
export interface EndingStateView {
  state: "playing" | "slipped" | "done";
  worth: WorthView;
  reply: string | null;
  best: string | null;
  moves_left: number | null;
}
/**
 * A value for the side to move. `moves` counts the winner's moves to the end.
 *
 * `rule` names what draws a position that would be won in a game without a past.
 */
export interface WorthView {
  exact: boolean;
  value: "win" | "draw" | "loss";
  edge: number;
  moves: number | null;
  limited: boolean;
  rule?: "repetition" | "quiet-limit" | "ending-limit";
}
/**
 * The positions of one material and one aim.
 */
export interface EndingView {
  name: string;
  own: number;
  other: number;
  aim: "win" | "hold";
  positions: string[];
  tally: TallyView;
}
/**
 * All tries, those without a slip or a hint, and how many such came last in a row.
 */
export interface TallyView {
  tries: number;
  clean: number;
  streak: number;
}
/**
 * A game's endings.
 */
export interface EndingsView {
  endings: EndingView[];
}
/**
 * A player, with the number by which the organiser's routes know them.
 */
export interface EntrantView {
  player: number;
  nickname: string;
  status: "playing" | "left" | "removed";
  released: boolean;
  has_browser: boolean;
}
/**
 * The names of players who have no browser.
 */
export interface Entrants {
  nicknames: string[];
}
/**
 * The name under which somebody plays.
 */
export interface Entry {
  nickname: string;
}
/**
 * A refusal. `message` is English, and `details` holds the values that it quotes.
 */
export interface ErrorView {
  code: string;
  message: string;
  details: {
    [k: string]: string | number;
  };
}
/**
 * `groups` has the legal moves, mirror images together. `results` go by each one's first.
 *
 * `slip` is a proved mistake of the visitor's side, which keeps the line from being saved.
 */
export interface ExplorerMessage {
  tables?: "complete" | "building" | "missing" | "impossible" | "away";
  preparing?: boolean;
  worth?: WorthView | null;
  moves?: MoveWorthView[];
  covered?: boolean;
  replies?: {
    [k: string]: number[];
  };
  pressure?: {
    [k: string]: number;
  };
  lines?: LineWorthView[];
  depth?: number;
  progress?: number;
  review?: ReviewView;
  mistake?: MistakeView | null;
  done?: boolean;
  error?: ErrorView;
  groups?: string[][];
  can_save?: boolean;
  slip?: string | null;
  saved?: boolean;
  results?: {
    [k: string]: ResultsView;
  };
}
/**
 * A move's proven value for the side that makes it.
 */
export interface MoveWorthView {
  exact: boolean;
  value: "win" | "draw" | "loss";
  edge: number;
  moves: number | null;
  limited: boolean;
  rule?: "repetition" | "quiet-limit" | "ending-limit";
  move: string;
}
/**
 * One of the engine's lines, and its estimate.
 */
export interface LineWorthView {
  exact: boolean;
  value: "win" | "draw" | "loss";
  edge: number;
  moves: number | null;
  limited: boolean;
  rule?: "repetition" | "quiet-limit" | "ending-limit";
  line: string[];
}
/**
 * The value of each position of a game, its mistakes in order, and each side's summary.
 */
export interface ReviewView {
  values: WorthView[];
  mistakes: MistakeView[];
  players: {
    white: MistakesView;
    black: MistakesView;
  };
}
/**
 * A move that is worth less than another, with its two lines and its reason.
 */
export interface MistakeView {
  ply: number;
  colour: "white" | "black";
  move: string;
  exact: boolean;
  before: WorthView;
  after: WorthView;
  refutation: string[];
  better: string[];
  reason: ReasonView;
  wording: string;
  keepers: [number, number] | null;
  /**
   * @minItems 2
   * @maxItems 2
   */
  shown: [number, number];
  phase: "opening" | "middle" | "ending";
  topic: "walked-in" | "missed" | "fork" | "double-mill" | "zugzwang" | "blockade" | "draw" | "time" | "deep";
}
/**
 * What a move allows, misses or finds. `line` runs from the position before it to `move`.
 *
 * `moves` tells which move of its side that is, and `taken` how many pieces it captures. `point`
 * names the sentence that says so, which gives the `quoted` moves.
 */
export interface ReasonView {
  stance: "allows" | "misses" | "finds";
  kind: string;
  move: string;
  moves: number;
  strike: string | null;
  strikes: string[];
  points: string[];
  line: string[];
  quoted: string[];
  taken: number;
  point: string | null;
}
/**
 * A player's mistakes in some games. `topics` has those that occur, the commonest first.
 */
export interface MistakesView {
  games: number;
  mistakes: number;
  proved: number;
  wins_thrown: number;
  phases: {
    opening: number;
    middle: number;
    ending: number;
  };
  topics: {
    "walked-in": number;
    missed: number;
    fork: number;
    "double-mill": number;
    zugzwang: number;
    blockade: number;
    draw: number;
    time: number;
    deep: number;
  };
  focus: FocusView | null;
}
/**
 * The commonest topic, the phase that it is commonest in, and its share of recent mistakes.
 */
export interface FocusView {
  topic: "walked-in" | "missed" | "fork" | "double-mill" | "zugzwang" | "blockade" | "draw" | "time" | "deep";
  phase: "opening" | "middle" | "ending";
  count: number;
  of: number;
}
/**
 * How many games the visitor won, drew and lost.
 */
export interface ResultsView {
  win: number;
  draw: number;
  loss: number;
}
/**
 * What the visitor calls their friend. No link carries it.
 */
export interface Friend {
  nickname: string;
}
/**
 * A whole game. `takeback` counts the plies that the viewer's take-back would undo.
 *
 * In a game by link, `link` holds what there is to send, which follows `/link/` in its address.
 */
export interface GameView {
  variant: string;
  rules: {
    [k: string]: string;
  };
  frames_from: number;
  frames: FrameView[];
  legal: MoveView[];
  protected: string[];
  result: ResultView | null;
  own?: VariantView;
  id: string;
  version: number;
  seq: number;
  status: "waiting" | "playing" | "paused" | "over";
  paused: ("player" | "away" | "server" | "passes") | null;
  online: boolean;
  by_link: boolean;
  listed: boolean;
  rated: boolean;
  created: number;
  updated: number;
  you: ("white" | "black")[];
  players: {
    white: PlayerView | null;
    black: PlayerView | null;
  };
  clock: ClockView | null;
  offer: OfferView | null;
  offer_id: number;
  declined: DeclinedView | null;
  claim: ClaimView | null;
  last_chance: ("white" | "black")[];
  awaited: ("white" | "black")[];
  appointment: boolean;
  rematch: string | null;
  tournament: string | null;
  aided: boolean | null;
  mine: ("white" | "black") | null;
  date: string | null;
  takeback: number | null;
  link: string | null;
}
/**
 * A page of the visitor's games.
 */
export interface GamesView {
  games: SummaryView[];
  more: boolean;
}
/**
 * A good move, and the state of the game that it is for.
 */
export interface HintView {
  move: MoveView;
  seq: number;
}
/**
 * The ids of the games that were added, and the `first` few of them as lines of a list.
 *
 * `known` counts those that were already there, and `mine` those of either kind that are the
 * named player's. `analyses` counts the sets of notes that were added or extended.
 */
export interface ImportView {
  problems: ProblemView[];
  encoding: string | null;
  games: string[];
  first: SummaryView[];
  known: number;
  mine: number;
  analyses: number;
}
/**
 * Why a game of a file was left out, and where.
 */
export interface ProblemView {
  code: string;
  message: string;
  details: {
    [k: string]: string | number;
  };
  game: number | null;
  move: string | null;
  line: number | null;
}
/**
 * A line of the leaderboard.
 */
export interface LeaderView {
  rating: number;
  deviation: number;
  provisional: boolean;
  games: number;
  rank: number;
  nickname: string;
  you: boolean;
}
/**
 * The best people at a game, and apart from them the best bots.
 */
export interface LeaderboardView {
  players: LeaderView[];
  bots: LeaderView[];
}
/**
 * Why entry `number` of a backup's `table`, counted from 1, was left out.
 */
export interface LeftOutView {
  code: string;
  message: string;
  details: {
    [k: string]: string | number;
  };
  table: string;
  number: number;
  name: string;
  time: number | null;
}
/**
 * A variant, its rules, a start, and moves played from it.
 */
export interface Line {
  variant?: string;
  rules?: {
    [k: string]: string | number | boolean | string[];
  };
  position?: string | null;
  moves?: string[];
}
/**
 * What follows `/link/` in the address that a friend sent.
 */
export interface Link {
  packed: string;
}
/**
 * An address with its picture as a `data:` URL, and whether another device can open it.
 */
export interface LinkView {
  url: string;
  qr: string;
  reachable: boolean;
}
/**
 * A puzzle as a line of a list.
 */
export interface ListedPuzzleView {
  id: string;
  theme: string;
  difficulty: number;
  state: ("tried" | "helped" | "solved") | null;
}
/**
 * The listed games that wait for a player, and those that run.
 */
export interface LobbyView {
  challenges: SummaryView[];
  games: SummaryView[];
}
/**
 * A visitor, with their ratings by variant. `recovery` is "due" if they should have a code.
 */
export interface MeView {
  nickname: string;
  ranked: boolean;
  bot: boolean;
  host: boolean;
  recovery: "none" | "due" | "kept";
  ratings: {
    [k: string]: RatingView;
  };
}
/**
 * A Glicko-2 rating.
 */
export interface RatingView {
  rating: number;
  deviation: number;
  provisional: boolean;
  games: number;
}
/**
 * What to change of a member.
 */
export interface MemberChange {
  nickname?: string | null;
  suspended?: boolean | null;
}
/**
 * A visitor who has a nickname or has stored something. Times are in milliseconds.
 */
export interface MemberView {
  id: string;
  nickname: string;
  joined: number;
  seen: number;
  suspended: boolean;
}
/**
 * A page of members, and the id of the one who asks.
 */
export interface MembersView {
  members: MemberView[];
  more: boolean;
  you: string;
}
/**
 * What a study and one of its chapters are called.
 */
export interface Names {
  name: string;
  title: string;
}
/**
 * Whether the local network may join.
 */
export interface NetworkChoice {
  open: boolean;
}
/**
 * Whether the switch is on, whether the way the server was started leaves one, and the link.
 *
 * If a restart has `interrupted` it, the host should be asked whether to turn it on again.
 */
export interface NetworkView {
  open: boolean;
  interrupted: boolean;
  switchable: boolean;
  link: LinkView;
}
/**
 * A chapter of a new study, or of the one that has the chapter `beside`.
 */
export interface NewChapter {
  name: string;
  title: string;
  record: {
    [k: string]: unknown;
  };
  beside?: string | null;
}
/**
 * A game to start. `opponent` is "human" (one screen), "online" or a level.
 */
export interface NewGame {
  variant?: string;
  rules?: {
    [k: string]: string | number | boolean | string[];
  };
  position?: string | null;
  opponent?: string;
  colour?: "white" | "black" | "random";
  clock?: ClockChoiceInput | null;
  listed?: boolean;
  rated?: boolean;
  seed?: number | null;
}
/**
 * Moves from the usual start, and the colour whose moves are to be learned.
 */
export interface NewLine {
  colour: "white" | "black";
  moves: string[];
  name?: string;
}
/**
 * A tournament to open. A round robin without `rounds` goes on until all have met.
 *
 * In a `league`, all its rounds are open at once, and so analysis stays open.
 */
export interface NewTournament {
  variant?: string;
  rules?: {
    [k: string]: string | number | boolean | string[];
  };
  position?: string | null;
  system?: "swiss" | "round-robin";
  rounds?: number | null;
  clock?: ClockChoiceInput | null;
  games_a_round?: number;
  analysis?: boolean;
  name?: string;
  league?: boolean;
}
/**
 * An analysis as a tab last had it from the store, and as it has it now.
 */
export interface NotesEdit {
  base: {
    [k: string]: unknown;
  };
  record: {
    [k: string]: unknown;
  };
}
/**
 * The visitor's analyses, newest first.
 */
export interface NotesListView {
  notes: NotesSummaryView[];
}
/**
 * One analysis as a line of a list. `position` is where its main line ends.
 *
 * A study has a `name` and some `chapters`, of which this is the first.
 */
export interface NotesSummaryView {
  own?: VariantView;
  key: string;
  game: boolean;
  name: string;
  chapters: number;
  updated: number;
  variant: string;
  position: string;
  plies: number;
}
/**
 * An analysis in the JSON form of game files, and whether its key is that of a `game`.
 */
export interface NotesView {
  record: {
    [k: string]: unknown;
  } | null;
  game: boolean;
}
/**
 * The study that a file has become. It has no chapters if no game could be read.
 */
export interface OpenedStudyView {
  name: string;
  chapters: ChapterView[];
  problems: ProblemView[];
  encoding: string | null;
}
/**
 * Moves from the usual start, and the colour whose side the visitor takes.
 */
export interface Opening {
  colour?: "white" | "black";
  moves?: string[];
}
/**
 * The visitor's games with each one's file. The host also sees why any of theirs is unused.
 */
export interface OwnVariantsView {
  variants: VariantView[];
  files: {
    [k: string]: string;
  };
  faults: ErrorView[];
}
/**
 * Two players by name, and their newest game. `black` and `game` are null for a bye.
 *
 * The second of `games` has the colours swapped, and so has its result. Those that are
 * `forfeited` were won without play. Games `on_board` get their results from the organiser.
 */
export interface PairingView {
  white: string;
  black: string | null;
  game: string | null;
  games: string[];
  results: (("1-0" | "0-1" | "1/2-1/2" | "0-0") | null)[];
  forfeited: string[];
  on_board: boolean;
}
/**
 * The text of a PGN file.
 */
export interface PgnView {
  pgn: string;
}
/**
 * A position as a picture.
 */
export interface PictureView {
  svg: string;
}
/**
 * Rename a player, take them out or back in, or let another browser take their place.
 */
export interface PlayerChange {
  nickname?: string | null;
  status?: ("playing" | "removed") | null;
  released?: boolean | null;
}
/**
 * How far the visitor got in a puzzle or a lesson.
 */
export interface Progress {
  variant: string;
  kind: "puzzle" | "lesson";
  item: string;
  state: "tried" | "helped" | "solved";
  first?: number;
  days?: string[];
}
/**
 * The state that stands.
 */
export interface ProgressView {
  state: "tried" | "helped" | "solved";
}
/**
 * The rating in one game, the `difficulty` that suits it, and the streak over all games.
 *
 * `changes` has what each puzzle did to the rating. A streak lasts until a whole day is missed,
 * and `today` tells whether this one has its puzzle.
 */
export interface PuzzleScoreView {
  rating: number | null;
  provisional: boolean;
  changes: {
    [k: string]: number;
  };
  difficulty: number;
  streak: number;
  today: boolean;
}
/**
 * A puzzle with its solution. A win whose distance is unknown is `limited`.
 */
export interface PuzzleView {
  id: string;
  theme: string;
  difficulty: number;
  goal: "win" | "finish" | "draw";
  position: string;
  solution: string;
  sequel: string;
  plies: number | null;
  limited: boolean;
  reason: ReasonView | null;
}
/**
 * A game's puzzles, and the games that have any.
 */
export interface PuzzlesView {
  variants: string[];
  puzzles: ListedPuzzleView[];
  daily: DailyView;
  score: PuzzleScoreView;
}
/**
 * A QR code as a `data:` URL.
 */
export interface QrView {
  qr: string;
}
/**
 * The rating after a game that counted.
 */
export interface RatedView {
  game: string;
  time: number;
  rating: number;
  change: number;
}
/**
 * A recovery code, and whether the visitor's other devices are to be shut out.
 */
export interface Recover {
  code: string;
  sign_out_others?: boolean;
}
/**
 * A code that is shown only this once.
 */
export interface RecoveryView {
  code: string;
}
/**
 * A task, each move that fulfils it, the move that follows, and its mirror images.
 */
export interface RehearsalStepView {
  task: "recall" | "fork" | "lure" | "punish" | "avoid" | "mend";
  accept: string[];
  replies: string[];
  mirrors: string[];
}
/**
 * The moves that are played for the visitor, and the steps that follow.
 */
export interface RehearsalView {
  prelude: string[];
  steps: RehearsalStepView[];
}
/**
 * A game's saved lines, newest first, and its traps.
 */
export interface RepertoireView {
  lines: SavedLineView[];
  traps: TrapView[];
}
/**
 * A saved line. `position` is where it ends.
 */
export interface SavedLineView {
  id: string;
  name: string;
  colour: "white" | "black";
  moves: string[];
  position: string;
  tally: TallyView;
}
/**
 * A trap for `colour`, in which middle levels play `blunder` so many times in 100.
 */
export interface TrapView {
  id: string;
  colour: "white" | "black";
  moves: string[];
  position: string;
  blunder: string;
  percent: number;
  tallies: {
    avoid: TallyView;
    spring: TallyView;
  };
}
/**
 * The start and the position after each move, a move's variations before it, and the end.
 */
export interface ReplayView {
  own?: VariantView;
  positions: string[];
  ending: ResultView | null;
}
/**
 * One line of a streamed restore: what has been done up to a share of the entries.
 */
export interface RestoreMessage {
  progress?: number;
  restored?: RestoredView;
  done?: boolean;
  error?: ErrorView;
}
/**
 * How many games, documents such as notes, and puzzles and lessons were added or extended.
 *
 * `known` counts what was already there. `problems` names the first of those `left_out`.
 */
export interface RestoredView {
  games: number;
  documents: number;
  progress: number;
  known: number;
  left_out: number;
  problems: LeftOutView[];
}
/**
 * `left` counts the games still to be reviewed.
 */
export interface ReviewMessage {
  tables?: "complete" | "building" | "missing" | "impossible" | "away";
  preparing?: boolean;
  worth?: WorthView | null;
  moves?: MoveWorthView[];
  covered?: boolean;
  replies?: {
    [k: string]: number[];
  };
  pressure?: {
    [k: string]: number;
  };
  lines?: LineWorthView[];
  depth?: number;
  progress?: number;
  review?: ReviewView;
  mistake?: MistakeView | null;
  done?: boolean;
  error?: ErrorView;
  left?: number;
}
/**
 * What the visitor is in a tournament, and the game that waits for them.
 */
export interface RoleView {
  organiser: boolean;
  nickname: string | null;
  status: ("playing" | "left" | "removed") | null;
  game: string | null;
}
/**
 * One round.
 */
export interface RoundView {
  pairings: PairingView[];
}
/**
 * A level, and the results against it. It is beaten only in a game that counts.
 */
export interface RungView {
  won: number;
  drawn: number;
  lost: number;
  level: string;
  rating: number;
  beaten: boolean;
}
/**
 * A player's results.
 */
export interface ScoreView {
  won: number;
  drawn: number;
  lost: number;
}
/**
 * A game in the JSON form of game files.
 */
export interface SharedGame {
  game: {
    [k: string]: unknown;
  };
}
/**
 * The visitor's own colour in a game, or None for neither.
 */
export interface Side {
  colour: ("white" | "black") | null;
}
/**
 * What a solve would take, and why this machine cannot do it if so.
 */
export interface SolveOfferView {
  max_stones: number | null;
  positions: number;
  seconds: number;
  memory: number;
  disk: number;
  refusal: ErrorView | null;
}
/**
 * How far a solve has come.
 */
export interface SolveProgressView {
  done: number;
  seconds_left: number;
}
/**
 * A line of the table.
 */
export interface StandingView {
  player: number;
  nickname: string;
  status: "playing" | "left" | "removed";
  released: boolean;
  has_browser: boolean;
  place: number;
  points: number;
  tie_breaks: number[];
}
/**
 * One line of a streamed answer, with a few of these fields. The last has `done` or `error`.
 */
export interface StudyMessage {
  tables?: "complete" | "building" | "missing" | "impossible" | "away";
  preparing?: boolean;
  worth?: WorthView | null;
  moves?: MoveWorthView[];
  covered?: boolean;
  replies?: {
    [k: string]: number[];
  };
  pressure?: {
    [k: string]: number;
  };
  lines?: LineWorthView[];
  depth?: number;
  progress?: number;
  review?: ReviewView;
  mistake?: MistakeView | null;
  done?: boolean;
  error?: ErrorView;
}
/**
 * A game's rules, and for a start, how much of it to solve.
 */
export interface TablesChoice {
  variant?: string;
  rules?: {
    [k: string]: string;
  };
  max_stones?: number | null;
}
/**
 * What is built of a game's tables, and what could be.
 *
 * Unless `whole`, only the moving phase can be solved. `built` says that nothing more can.
 * `exact` says that every position of a game has a value, if only from published tables.
 * `away` says that their host has failed of late.
 */
export interface TablesView {
  solvable: boolean;
  whole: boolean;
  built: boolean;
  small: boolean;
  complete: boolean;
  exact: boolean;
  away: boolean;
  opening: number;
  max_stones: number | null;
  bytes: number;
  damaged: number;
  running: boolean;
  progress: SolveProgressView | null;
  failure: string | null;
  offers: SolveOfferView[];
}
/**
 * Open or close analysis, or end the tournament once the present round has.
 */
export interface TournamentChange {
  analysis?: boolean | null;
  ended?: boolean | null;
}
/**
 * A tournament as a line of a list. It is `live` if its games are played as they are paired.
 */
export interface TournamentSummaryView {
  id: string;
  code: string;
  version: number;
  name: string;
  variant: string;
  system: "swiss" | "round-robin";
  status: "entering" | "playing" | "between-rounds" | "stalled" | "over";
  league: boolean;
  live: boolean;
  created: number;
  you: RoleView;
}
/**
 * A whole tournament. `tie_breaks` names those of each standing, in order.
 *
 * The organiser alone sees the `unlisted`, who went before they were ever paired.
 */
export interface TournamentView {
  id: string;
  code: string;
  version: number;
  name: string;
  variant: string;
  system: "swiss" | "round-robin";
  status: "entering" | "playing" | "between-rounds" | "stalled" | "over";
  league: boolean;
  live: boolean;
  created: number;
  you: RoleView;
  own?: VariantView;
  rules: {
    [k: string]: string;
  };
  clock: ClockChoiceOutput | null;
  planned_rounds: number | null;
  rounds_to_come: boolean;
  can_pair: boolean;
  games_a_round: number;
  analysis: boolean;
  tie_breaks: ("buchholz" | "sonneborn-berger" | "wins")[];
  rounds: RoundView[];
  standings: StandingView[];
  unlisted: EntrantView[];
}
/**
 * The newest tournaments that the visitor runs or plays, and for the host the `others`.
 */
export interface TournamentsView {
  tournaments: TournamentSummaryView[];
  others: TournamentSummaryView[];
}
/**
 * The visitor's progress in one game.
 *
 * `ratings` has the last games that counted, oldest first, and `people` the results against
 * anybody but the computer. `theme` names the puzzles for the thing to work on.
 */
export interface TrainingView {
  ratings: RatedView[];
  rated_games: number;
  provisional: boolean;
  suggested: string;
  ladder: RungView[];
  people: ScoreView;
  mistakes: MistakesView;
  unreviewed: number;
  theme: string | null;
  drills: DeckView;
  has_course: boolean;
  next: "course" | "drills" | "play";
}
/**
 * A code that works once, for so many seconds, and its link.
 */
export interface TransferView {
  url: string;
  qr: string;
  reachable: boolean;
  code: string;
  seconds: number;
}
/**
 * Whether a try went without a slip or a hint.
 */
export interface Try {
  clean: boolean;
}
/**
 * The result that the organiser gives a game, and whether its loser did not turn up.
 */
export interface Verdict {
  result: "1-0" | "0-1" | "1/2-1/2" | "0-0";
  forfeit?: boolean;
}
