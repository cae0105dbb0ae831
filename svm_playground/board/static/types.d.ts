// The shapes that frame.py and component.py send, and that actions.py reads.

type Pair = [number, number];
/** left, right, bottom, top, in the user's units */
type Box = [number, number, number, number];
type Settings = Record<string, unknown> &
  Record<"data" | "kernel" | "solver" | "view" | "lesson" | "plot", string> &
  Record<"layers" | "hide", string[]> &
  Record<"hard" | "present", boolean> & { point: number };
type Tool = "move" | "add" | "brush" | "flip" | "erase" | "probe";

type Action = { joins?: boolean } & (
  | { type: "add"; point: [number, number, number] }
  | { type: "move"; index: number; at: Pair; to: Pair }
  | { type: "flip" | "erase"; index: number; at: Pair }
  | { type: "set"; name: string; value: unknown }
  | { type: "window"; window: Box | null }
  | Restore
  | { type: "reopen"; record: KeptRecord }
  | { type: "refuse"; reason: string }
  | { type: "share"; value: boolean }
  | { type: "draft"; draft: object | null }
  | { type: "type"; name: string; text: string }
  | { type: "handle"; name: string; to: Pair }
  | { type: "open"; query: string }
  | { type: "undo" | "redo" | "revert" | "pin" | "unpin" | "solve" }
);
type Restore = { type: "restore"; scene: KeptRecord | null; tiles: KeptRecord[] };
type Numbered = Action & { number: number };

type ControlBlock = { key: string; label: string; help: string };
/** What exhibits/blocks.py, charts.py and small_boards.py make. */
type Block = { key?: string; share?: number } & (
  | { kind: "text"; text: string; tone: string; lines?: number }
  | { kind: "terms"; items: string[][]; look?: string }
  | { kind: "row"; blocks: Block[]; look?: string }
  | { kind: "fold"; key: string; blocks: Block[] }
  | { kind: "table"; title: string; header: string[]; rows: string[][]; current: number | null }
  | { kind: "points" }
  | { kind: "progress"; done: number; total: number; text: string }
  | (ControlBlock &
      Record<"low" | "high" | "step" | "seconds", number> & { kind: "slider"; log: boolean; shown: string })
  | (ControlBlock & { kind: "choice"; options: Record<string, string> })
  | (ControlBlock & { kind: "entry"; shown: string })
  | {
      kind: "button";
      label: string;
      actions: Action[];
      tone: string;
      detail?: string;
      thumbnail?: string;
      pressed?: boolean;
      role?: "back" | "next";
      download?: { name: string; text: string };
    }
  | {
      kind: "figure";
      description?: string;
      /** Null keeps the last one. */
      figure: object | null;
      scrub?: { name: string; low: number; high: number; step: number; stops?: number[] } | null;
      cursor?: number;
      clicks?: Action[][];
    }
  | {
      kind: "sheet";
      aspect: number;
      opens: boolean;
      xy: string;
      signs: string;
      markers: Style[];
      columns: string[];
      rows: string[];
      cells: {
        label: string;
        caption: string;
        actions: Action[];
        best?: boolean;
        picture?: { field: object[] };
        signs?: string | null;
      }[];
    }
);
type BlockOf<Kind extends Block["kind"]> = Extract<Block, { kind: Kind }>;

/** Arrays arrive as base64 of little-endian numbers. */
interface WireFrame {
  settings: Settings;
  gammaRange: Pair;
  edited: boolean;
  axisNames: [string, string];
  classLabels: [string, string];
  home: Box;
  window: Box | null;
  unitRatio: number;
  /** A Drawing, with its arrays packed. */
  drawing: object;
  /** The same for Plotly, if that is to draw it. */
  figure: object | null;
  points: Record<"signs" | "isTest", string>;
  headline: [label: string, value: string, detail: string][];
  formula: string[];
  route: string;
  sentence: string;
  remedies: BlockOf<"button">[];
  description: string;
  pinned: boolean;
  layout: "board" | "beside" | "alone" | "none";
  story: Block[];
  /** Null keeps the last one. */
  exhibit: Block[] | null;
  working: boolean;
  marks: Tag[];
  fit: null | {
    kinds: string;
    optimal: boolean;
    /** Each class's C, or null for the hard margin. */
    bounds: Pair | null;
  };
}

interface Point {
  x: number;
  y: number;
  sign: number;
  id: number;
  isTest: boolean;
  /** Its place in the drawing, or −1 until a drawing has seen it with this class. */
  row: number;
  /** Null until a fit has seen the point. */
  fit: null | { f: number; alpha: number; slack: number; kind: number };
}

interface Frame extends Omit<WireFrame, "points" | "drawing"> {
  points: Point[];
  drawing: Drawing;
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
  uses?: Record<string, string[]>;
}

/** What records.py writes. `parts` holds digests, and `texts` what they stand for. */
interface KeptRecord {
  id: string;
  data: string;
  title: string;
  detail: string;
  /** The same for the same points, and null if none of them is the visitor's own. */
  work: string | null;
  parts: Record<string, string>;
  texts: Record<string, string>;
}
type StoredRecord = Omit<KeptRecord, "texts"> & { time: number; isSuperseded: boolean };

/** What Streamlit sends on each run. */
interface Committed {
  session: string;
  client: string;
  acknowledged: number;
  aspect: number;
  frame: WireFrame;
  probe: Probe | null;
  liveScene: string | null;
  livePoints: number;
  controls: Record<string, Control>;
  views: Record<string, string>;
  canUndo: boolean;
  canRedo: boolean;
  link: { query: string; omission: string };
  notices: { count: number; lines: string[] };
  records: KeptRecord[];
  recall: { scene: string; tiles: string[] };
  dialog: [name: "" | "link" | "kept", requests: number];
  download: [file: DescribedFile, request: string] | null;
  classLink: Record<"text" | "code" | "warning" | "file", string> | null;
  hideable: Record<string, string>;
  longestCaption: number;
  largestFile: number;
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

/** `_fullLayout` is Plotly's only way to turn a pixel into a value. */
interface PlotlyElement extends HTMLElement {
  on(
    event: "plotly_click",
    listener: (click: { points: { customdata?: number | number[] }[] }) => void,
  ): void;
  _fullLayout?: {
    _size: { t: number; h: number };
    xaxis: { _offset: number; d2p(value: number): number; p2d(pixel: number): number };
  };
}

declare const Plotly: {
  react(element: HTMLElement, traces: object[], layout: object, config: object): Promise<void>;
  toImage(figure: object, options: object): Promise<string>;
  purge(element: HTMLElement): void;
};
