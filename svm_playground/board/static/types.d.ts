// The shapes that frame.py and component.py send, and that actions.py reads.

type Pair = [number, number];
/** left, right, bottom, top, in the user's units */
type Box = [number, number, number, number];
type Settings = Record<string, unknown> &
  Record<"data" | "kernel" | "solver", string> &
  Record<"layers" | "hide", string[]> & { hard: boolean };
type Tool = "move" | "add" | "brush" | "flip" | "erase" | "probe";

type Action = { joins?: boolean } & (
  | { type: "add"; point: [number, number, number] }
  | { type: "move"; index: number; at: Pair; to: Pair }
  | { type: "flip" | "erase"; index: number; at: Pair }
  | { type: "set"; name: string; value: unknown }
  | { type: "window"; window: Box | null }
  | { type: "restore"; scene: string }
  | { type: "undo" | "redo" | "revert" | "pin" | "unpin" }
);
type Numbered = Action & { number: number };

interface LinearMarks {
  step: Pair;
  foot: Pair;
  w: string;
  width: string;
}

/** Arrays arrive as base64 of little-endian numbers. */
interface WireFrame {
  settings: Settings;
  gammaRange: Pair;
  edited: boolean;
  axisNames: [string, string];
  classNames: [string, string];
  home: Box;
  window: Box | null;
  unitRatio: number;
  extent: Box;
  points: Record<"xy" | "signs" | "isTest" | "ids", string>;
  headline: [label: string, value: string, detail: string][];
  formula: string[];
  route: string;
  sentence: string;
  fit:
    | null
    | (Record<"f" | "alpha" | "slack" | "kinds" | "wrong", string> & {
        optimal: boolean;
        /** At f = −1, 0 and 1. */
        lines: string[];
        regions: string[];
        shading: null | { columns: number; rows: number; values: string };
        linear: null | LinearMarks;
      });
  ghost: null | { line: string; caption: string };
}

interface Point {
  x: number;
  y: number;
  sign: number;
  id: number;
  isTest: boolean;
  /** Null until a fit has seen the point. */
  fit: null | { f: number; alpha: number; slack: number; kind: number; wrong: boolean };
}

interface Frame extends Omit<WireFrame, "points"> {
  points: Point[];
  lines: Float32Array[];
  regions: Float32Array[];
  ghostLine: Float32Array | null;
}

interface Probe {
  at: Pair;
  f: number;
  b: number;
  count: number;
  terms: [index: number, value: number][];
}

interface Control {
  name: string;
  label: string;
  help: string;
  low: number;
  high: number;
  whole?: boolean;
  options: Record<string, string>;
}

/** What Streamlit sends on each run. */
interface Committed {
  prefix: string;
  session: string;
  client: string;
  acknowledged: number;
  aspect: number;
  frame: WireFrame;
  probe: Probe | null;
  liveScene: string | null;
  livePoints: number;
  controls: Record<string, Control>;
  layers: Record<string, string>;
  canUndo: boolean;
  canRedo: boolean;
  link: { query: string; omission: string };
  notices: { count: number; lines: string[] };
}

interface LiveReply {
  frame?: WireFrame | null;
  probe?: Probe | null;
  error?: string;
}

interface ComponentArguments {
  data: Committed;
  parentElement: HTMLElement;
  setStateValue(name: string, value: unknown): void;
}

declare const Plotly: {
  react(element: HTMLElement, traces: object[], layout: object, config: object): Promise<void>;
  purge(element: HTMLElement): void;
};
