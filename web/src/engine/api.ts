/**
 * What a page asks of pupitre, and what it hears back.
 *
 * Code runs in a worker, one job at a time: a job that is started during another waits for its
 * turn. Offsets into a text count UTF-16 units, as JavaScript and CodeMirror do, and lines count
 * from 1. Every text is plain text, never markup.
 */

import type { Frame, Move, Outline } from "../../../src/shell/steps/display/html/viewer.js";
import type { Picture } from "./picture";

export interface Engine {
  /** Rejects, with a message in French, if this browser cannot run the engine. Jobs wait for it. */
  readonly ready: Promise<void>;
  readonly editing: Editing;

  /** Runs an entry of the prompt. */
  run(code: string): Promise<Outcome>;
  /** Runs a file among the prompt's variables, as `charger` does. Edited modules are read again. */
  runFile(path: string): Promise<Outcome>;
  /** Plays a pasted transcript, and says where it differs. */
  play(transcript: string): Promise<Outcome>;
  /** Plays a walk-through or a file step by step, as `rejouer` does. */
  replay(name: string): Promise<Outcome>;

  /** Answers the pending question with a line or a key. `null` is the end of the input, or "leave". */
  answer(text: string | null): void;
  /** Tells the running job what has been done to its drawing. */
  gesture(gesture: Gesture): void;
  /** Ends the running job with a `KeyboardInterrupt` and drops those that wait. Variables stay. */
  stop(): void;
  /** Ends every job and forgets the variables. Files stay. */
  restart(): void;
  /** Frees the worker for good. */
  close(): void;

  /** Gives a file to `import`, `open` and `charger`, from the next job on. Folders end with `/`. */
  writeFile(path: string, content: Content): void;
  removeFile(path: string): void;
  /** The size, in characters, that reports and games should fit. */
  resize(columns: number, rows: number): void;

  /** What may follow `before`, the text up to the cursor. Nothing while a job runs. */
  complete(before: string): Promise<Completions>;
  walkthroughs(): Promise<Walkthrough[]>;
  /** Where a move leads in the latest run of `derouler`, with a picture that fits `columns`. */
  step(from: number, move: Move, columns: number): Promise<Frame<Picture> | null>;

  // These three leave the prompt's variables alone. They reject with a message in French if a file
  // cannot be used or if they are stopped. Give them an engine of their own (it is cheap) so that
  // they do not wait behind an `input()`. They also see the files given to `writeFile`.

  /** `pupitre verifier document --avec …` */
  verify(document: NamedFile, definitions: readonly NamedFile[]): Promise<Verification>;
  /** `pupitre tester target copy`. At the prompt, `tester File` is an entry like any other. */
  test(target: string, copy: NamedFile, model?: NamedFile): Promise<TestReport>;
  /** `pupitre noter subject copies…`, where a copy may be a zip. */
  mark(subject: NamedFile, copies: readonly NamedFile[], model?: NamedFile): Promise<Marks>;
}

/** Receives what happens, in order. A job's events all come before its promise is settled. */
export type Listener = (event: EngineEvent) => void;

export type EngineEvent =
  /** `error` is `sys.stderr` and the prompt's own remarks. A line may come in several events. */
  | { type: "output"; stream: "output" | "error"; spans: Span[] }
  /** An exception that nothing caught. A transcript that is played may have several. */
  | { type: "error"; error: ErrorReport }
  /** An entry that the player is about to run: show it as if it were typed. */
  | { type: "entry"; code: string }
  /** The sentences of a walk-through. Paragraphs are separated by a blank line; `code` is quoted. */
  | { type: "prose"; text: string }
  /** What `voir` or `simuler` draws, in the flow of the output. */
  | { type: "picture"; picture: Picture }
  /** A plot, an image, or one frame of the turtle's drawing. */
  | { type: "figure"; figure: FigureFrame }
  /** The current object after an entry, with the variable that holds it. */
  | { type: "current"; picture: Picture | null; name: string | null }
  /** One frame of a game or of `draw_jeu`. `null` closes the window. */
  | { type: "window"; picture: Picture | null }
  /** `derouler` has recorded a run: ask for it with `step`. `text` is the same as a listing. */
  | { type: "steps"; outline: Outline & { text: string } }
  /** The job waits for `answer` or `stop`. */
  | { type: "question"; question: Question }
  /** It is over once `done` reaches `total`, or when the job ends. */
  | { type: "progress"; done: number; total: number }
  /** The program wrote this file; `content` is the whole of it. */
  | { type: "file"; path: string; content: Uint8Array }
  /** The program removed this file, or gave it another name. */
  | { type: "removed"; path: string }
  /** The engine had to start again, and the variables are lost. `message` says why, in French. */
  | { type: "restarted"; message: string };

export interface FigureFrame {
  /** The frames of one drawing have the same. */
  number: number;
  /** `listening` moves and takes keys and clicks. A later entry may go on with a `resting` one. */
  life: "moving" | "listening" | "resting" | "final";
  /** A whole file. Unlike any other text it is markup, in which the user's text is escaped. */
  svg: string;
}

export type Gesture =
  /** A key is its character, or else its name in Tk. */
  | { kind: "key"; phase: "press" | "release"; key: string }
  /** In the coordinates of the SVG. */
  | { kind: "pointer"; phase: "press" | "drag" | "release"; button: number; x: number; y: number }
  /** `hurry` skips the turtle's animation. */
  | { kind: "hurry" | "close" };

export type Question =
  /** `input`. The prompt has already come as output; the page echoes the answer and its newline. */
  | { kind: "line"; prompt: string }
  /** A game or `read_key` wants one character. Enter is `"\n"`. */
  | { kind: "key" }
  /** The player is before an example: any text goes on, and `null` gives the prompt back. */
  | { kind: "step"; number: number; total: number };

export interface Outcome {
  /** `exited` is `quitter` or `exit()`, after which the variables are still there. */
  status: "done" | "failed" | "stopped" | "exited" | "crashed";
  /** What ended the job. It has already come as an event. */
  error: ErrorReport | null;
}

export interface ErrorReport {
  /** `IndexError` */
  name: string;
  message: string;
  /** The calls, the source, the exception's line and the hint, as the terminal shows them. */
  report: Span[];
  /** The last part of the report, alone. */
  hint: string | null;
  /**
   * The innermost line that lies in one of the user's files, with its text as it ran. The columns
   * to underline count characters, from 0.
   */
  place: { path: string; line: number; text: string; columns: [number, number] } | null;
}

export interface Span {
  text: string;
  colour?: Colour;
  bold?: true;
  italic?: true;
  underline?: true;
}

export type Colour = "grey" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan";

/**
 * The rules of the prompt's editor. They answer at once, even while a job runs. Until the engine is
 * ready there is no colour and no indentation, Enter runs, and a paste is inserted as it is.
 */
export interface Editing {
  /** The coloured parts of `text`, in order. A bracket beside `cursor` shows its partner. */
  tints(text: string, cursor?: number): Tinted[];
  /** What Enter does at the prompt: run the new draft, or go on editing it. */
  enter(draft: Draft): { run: boolean; draft: Draft };
  /** What a paste does at the prompt. A transcript is for `play`. */
  paste(draft: Draft, text: string): { transcript: string } | { draft: Draft };
  /** How many spaces should start the line that follows `before`. */
  indentAfter(before: string): number;
  /** If the last line of `before` is an `else:` or the like that is too deep, its right depth. */
  indentOfClause(before: string): number | null;
  /** Faint text for the cursor: the arguments of a call, or how to get out of a block. */
  hint(draft: Draft): string | null;
  /** What the history should keep of `entry` when `latest` is its last one, if anything. */
  forHistory(entry: string, latest: string | null): string | null;
}

export interface Draft {
  text: string;
  cursor: number;
  /** Set by `enter` when it indents the cursor's line. Drop it once the user edits the text. */
  autoIndented?: boolean;
}

export interface Tinted {
  from: number;
  to: number;
  tint: Tint;
}

export type Tint =
  | "keyword"
  | "verb"
  | "builtin"
  | "definition"
  | "constant"
  | "text"
  | "comment"
  | "matchingBracket"
  | "mistake";

/** Each candidate would replace the text from `from` to the cursor. */
export interface Completions {
  from: number;
  candidates: string[];
}

export interface Walkthrough {
  /** For `replay`. */
  name: string;
  title: string;
}

export type Content = string | Uint8Array;

export interface NamedFile {
  path: string;
  content: Content;
}

export interface Verification {
  findings: Finding[];
  questions: SubjectQuestion[];
}

/** The findings from `start` to before `end`. Only `total` of them tell something of the code. */
export interface SubjectQuestion {
  title: string;
  state: "passed" | "failed" | "pending";
  passed: number;
  total: number;
  start: number;
  end: number;
}

export interface Finding {
  verdict: "juste" | "approche" | "faux" | "non_verifie" | "ignore";
  line: number;
  /** In a PDF. */
  page: number | null;
  /** In a notebook. */
  cell: number | null;
  code: string;
  expected: string;
  actual: string;
  /** In French, for any verdict but `juste`. */
  reason: string | null;
}

export interface TestReport {
  passed: boolean;
  report: Span[];
}

export interface Marks {
  questions: { title: string; points: number }[];
  copies: MarkedCopy[];
  mean: number | null;
  /** For the teacher only. */
  notes: string[];
  /** The terminal's report. */
  report: Span[];
  /** `notes.csv`, `essais.md` if there is a model, then `retours/index.html` and each sheet. */
  files: { path: string; content: Uint8Array }[];
}

export interface MarkedCopy {
  name: string;
  passed: number;
  total: number;
  /** Out of 20. `null` leaves the copy to the teacher. */
  mark: number | null;
  /** For each question. */
  points: (number | null)[];
  remark: string;
  /** The name of its file in `retours/`. */
  sheet: string;
}
