// The types that only the browser has. messages.d.ts has those that it shares with Python.

type Pair = [number, number];
/** left, right, bottom, top, in the user's units */
type Box = [number, number, number, number];
type Settings = WireFrame["settings"];
type Tool = "move" | "add" | "brush" | "flip" | "erase" | "probe";

type Numbered = Action & { number: number };
type Outgoing = Omit<Message, "actions"> & { actions: Numbered[] };

/** How a board reaches its Session. */
interface Transport {
  /** A later message has all that an earlier one had, so only the last must arrive. */
  send(message: Outgoing): void;
  onUpdate(update: Update): void;
  /** Whether the Session is busy with a change that did not come from the board, such as another page. */
  onChangeOutside(isAwaited: boolean): void;
  /** The quick way, for the frames of a gesture. While it `isBusy` it takes no request, and one that is overtaken may get no reply. */
  preview: {
    isOpen: boolean;
    isBusy: boolean;
    hasDropped: boolean;
    onChange(): void;
    ask(scene: string, message: LiveMessage, onReply: (reply: LiveReply) => void): void;
  };
}
/** CSS values. */
type HostTheme = Record<"text" | "background" | "panel" | "primary" | "font", string> &
  Record<"good-tint" | "bad-tint" | "hint-tint" | "bad", string>;

type BlockOf<Kind extends Block["kind"]> = Extract<Block, { kind: Kind }>;

interface Point {
  x: number;
  y: number;
  sign: number;
  id: number;
  isTest: boolean;
  /** Its place in the drawing, or −1 until a drawing has seen it with this class. */
  row: number;
  /** Null until a fit has seen the point. The drawing names the three readings, and has the note's words. */
  fit: null | { alpha: number; slack: number; value: number; note: number };
}

interface Frame extends Omit<WireFrame, "points" | "drawing"> {
  points: Point[];
  drawing: Drawing;
}

type StoredRecord = Omit<KeptRecord, "texts"> & { time: number; isSuperseded: boolean };

interface ComponentArguments {
  data: Update;
  parentElement: HTMLElement;
  setStateValue(name: string, value: unknown): void;
}

/** `_fullLayout` is Plotly's only way to turn a pixel into a value. */
interface PlotlyElement extends HTMLElement {
  on(
    event: "plotly_click" | "plotly_hover" | "plotly_unhover",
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
