// Made by `python -m scripts.declare_types`. Do not edit.
interface Message {
  session: string;
  client: string;
  actions: Array<Record<string, any>>;
  aspect: number;
  probe?: [number, number] | null;
  held?: Array<string>;
  heldFrame?: number;
}
interface Update {
  session: string;
  client: string;
  acknowledged: number;
  aspect: number;
  frame: WireFrame;
  frameNumber: number;
  probe: Probe | null;
  solving: Solving | null;
  liveScene: string | null;
  views: Record<string, string>;
  canUndo: boolean;
  canRedo: boolean;
  link: LinkState;
  progress: StoredProgress | null;
  notices: Notices;
  typedRefusals: Record<string, string>;
  records: Array<KeptRecord>;
  recall: Recall;
  dialog: [string, number];
  classLink: ClassLink | null;
  download: [DescribedFile, string] | null;
  unfolded: Array<string>;
  glossary: Record<string, Explanation>;
  hideable: Record<string, string>;
  limits: Limits;
}
interface WireFrame {
  settings: Record<string, any>;
  task: string;
  controls: Array<Block>;
  notation: Array<Block>;
  edited: boolean;
  axisNames: [string, string];
  classLabels: Array<string>;
  home: [number, number, number, number];
  window: [number, number, number, number] | null;
  unitRatio: number;
  drawing: any;
  figure: Record<string, any> | null;
  points: PointClasses;
  headline: Array<HeadlineFigure>;
  formula: Array<Words>;
  sentence: Words;
  symbols: Record<string, string>;
  remedies: Array<Block>;
  description: string;
  fit: FitFacts | null;
  pinned: boolean;
  layout: "board" | "beside" | "above" | "alone" | "none";
  story: Array<Block>;
  withheld: boolean;
  exhibit: Array<Block> | null;
  working: boolean;
  marks: Array<Tag>;
  typed: TypedParts;
}
interface PointClasses {
  signs: string;
  isTest: string;
}
interface HeadlineFigure {
  label: string;
  value: string;
  detail: Words;
  term: string;
  isExtra: boolean;
}
interface FitFacts {
  optimal: boolean;
  bounds: Array<number> | null;
}
interface Tag {
  at: [number, number];
  label: string;
  handle: string;
}
interface TypedParts {
  spellings: Array<[number, string]>;
  exact: Array<[number, string, string]>;
  firstAdded: number;
  steps: [number, number];
  probe: TypedProbe | null;
}
interface TypedProbe {
  at: [number, number] | null;
  words: string;
}
interface Probe {
  heading: string;
  rows: Array<[string, string]>;
  at: [number, number];
  f: number;
  b: number;
  count: number;
  terms: Array<[number, number]>;
}
interface Solving {
  seconds: number;
  mostSeconds: number;
  isStopped: boolean;
  interim: InterimBoundary | null;
}
interface InterimBoundary {
  name: string;
  extent: [number, number, number, number];
  path: string;
}
interface LinkState {
  query: string;
  omission: string;
  step: string;
  copied: string;
}
interface StoredProgress {
  version: number;
  last: [string, number] | null;
  steps: Record<string, StepResult>;
}
interface StepResult {
  question: number;
  answer: number;
  asked: number;
  right: number;
  finished: boolean;
  shown?: boolean;
}
interface Notices {
  count: number;
  lines: Array<string>;
}
interface KeptRecord {
  version: number;
  id: string;
  data: string;
  title: string;
  detail: string;
  work: string | null;
  parts: Record<string, string>;
  reading: HowRead | null;
  texts: Record<string, string>;
}
interface HowRead {
  name: string;
  sheet: string | null;
  overruled: Array<string>;
  x: number;
  y: number | null;
  label: number | null;
  positive: string;
  negative: string | null;
  part?: string | null;
  test?: string;
  classes?: number;
  allColumns?: boolean;
  predicts?: boolean;
  ticked?: Array<number> | null;
}
interface Recall {
  scene: string;
  tiles: Array<string>;
}
interface ClassLink {
  text: string;
  embed: string;
  code: string;
  warning: string;
  file: string;
  askable: Record<string, string>;
  flaw: string;
}
interface DescribedFile {
  name: string;
  form: "text" | "svg" | "png" | "plot";
  text: string;
  figure: Record<string, any> | null;
}
interface Explanation {
  title: Words;
  sentence: Words;
  lesson: string;
  query: string;
}
interface Limits {
  livePoints: number;
  caption: number;
  fileBytes: number;
}
interface TabScreen {
  session: string;
  client: string;
  acknowledged: number;
  aspect: number;
  frame: WireFrame;
  frameNumber: number;
  probe: Probe | null;
  solving: Solving | null;
  liveScene: string | null;
  views: Record<string, string>;
  canUndo: boolean;
  canRedo: boolean;
  link: LinkState;
  progress: StoredProgress | null;
  notices: Notices;
  typedRefusals: Record<string, string>;
  records: Array<KeptRecord>;
  recall: Recall;
  dialog: [string, number];
  classLink: ClassLink | null;
  download: [DescribedFile, string] | null;
  unfolded: Array<string>;
  glossary: Record<string, Explanation>;
  hideable: Record<string, string>;
  limits: Limits;
  sidebar: Record<string, Array<Block>>;
  below: Array<Block>;
  page: string;
  query: string;
}
interface LiveMessage {
  scene?: any;
  actions: Array<any>;
  aspect: number;
  probe?: [number, number] | null;
  isCommitted?: boolean;
}
interface LiveAnswer {
  requests: number;
  reply: LiveReply;
}
interface LiveReply {
  frame?: WireFrame | null;
  probe?: Probe | null;
  error?: string;
}
interface Drawing {
  axis_names: [string, string];
  window: [number, number, number, number];
  extent: [number, number, number, number];
  field: Array<Item>;
  under: Array<Item>;
  dots: Dots;
  over: Array<Item>;
  tags: Array<Tag>;
  key: Array<KeyEntry>;
}
interface Dots {
  xy: Float64Array;
  numbers: Int32Array;
  usual_radius: number;
  radii: Float32Array;
  sized_by: string;
  looks: Array<Look>;
  look: Int8Array;
  readings: Array<Reading>;
  notes: Array<string>;
  note: Int8Array;
}
interface Look {
  group: string;
  name: string;
  style: Style;
}
interface Style {
  shape: "triangle" | "disc" | "square" | "diamond" | "wedge" | "plus" | "star" | "hourglass" | "pentagon" | "bowtie" | "ring" | "cross" | "dial" | "line" | "arrow" | "area" | "hatch";
  colour: string;
  width: number;
  dash: "solid" | "dash" | "dot";
  opacity: number;
  hollow: boolean;
}
interface Reading {
  name: string;
  values: Float64Array;
}
interface KeyEntry {
  group: string;
  name: string;
  detail: string;
  help: string;
  term: string;
  is_layer: boolean;
  swatch: Array<[Style, number, number]>;
}
interface Add {
  joins?: boolean;
  type: "add";
  point: [number, number, number];
}
interface Move {
  joins?: boolean;
  type: "move";
  at: [number, number];
  index: number;
  to: [number, number];
}
interface FlipOrErase {
  joins?: boolean;
  type: "flip" | "erase";
  at: [number, number];
  index: number;
}
interface SetSetting {
  joins?: boolean;
  type: "set";
  name: string;
  value: any;
}
interface TypeSetting {
  joins?: boolean;
  type: "type";
  name: string;
  text: string;
}
interface Zoom {
  joins?: boolean;
  type: "window";
  window: [number, number, number, number] | null;
}
interface DragHandle {
  joins?: boolean;
  type: "handle";
  name: string;
  to: [number, number];
}
interface Press {
  joins?: boolean;
  type: "revert" | "pin" | "unpin";
}
interface TypeRow {
  joins?: boolean;
  field: string;
  type: "row";
  cells: Array<string>;
}
interface TypeCell {
  joins?: boolean;
  field: string;
  type: "cell";
  id: number;
  column: "x" | "y" | "class";
  text: string;
}
interface PasteRows {
  joins?: boolean;
  field: string;
  type: "rows";
  text: string;
  label: string;
  replaces: boolean;
}
interface DropRow {
  joins?: boolean;
  type: "drop";
  id: number;
}
interface PressInTable {
  joins?: boolean;
  type: "clear" | "swap";
}
interface CountFeatures {
  joins?: boolean;
  type: "features";
  count: number;
}
interface Navigate {
  joins?: boolean;
  type: "undo" | "redo" | "draw" | "stop" | "restart";
}
interface Open {
  joins?: boolean;
  type: "open";
  query: string;
}
interface Unfold {
  joins?: boolean;
  type: "unfold";
  name: string;
  value: boolean;
}
interface Resize {
  joins?: boolean;
  type: "size";
  name: "width" | "height";
  value: number;
}
interface Draft {
  joins?: boolean;
  type: "draft";
  draft: LinkDraft | null;
}
interface LinkDraft {
  caption: string;
  hide: Array<string>;
  address: string;
  here: string;
  asFile: boolean;
  ask?: Array<string>;
  askPoint?: string;
  askAt?: string;
}
interface NamedRequest {
  joins?: boolean;
  type: "tile" | "dialog" | "download";
  name: string;
}
interface PickInTable {
  joins?: boolean;
  type: "pick";
  name: string;
  value: string | boolean;
}
interface Paste {
  joins?: boolean;
  type: "paste";
  text: string;
}
interface TakeSample {
  joins?: boolean;
  type: "sample";
}
interface Oversize {
  joins?: boolean;
  type: "oversize";
  name: string;
  file: string;
  size: number;
}
interface Restore {
  joins?: boolean;
  type: "restore";
  scene: any;
  tiles: Array<any>;
}
interface Reopen {
  joins?: boolean;
  type: "reopen";
  record: any;
}
interface Solve {
  joins?: boolean;
  type: "solve";
  share: number;
}
interface Answer {
  joins?: boolean;
  type: "answer";
  part: number;
  choice: number;
}
interface Turn {
  joins?: boolean;
  type: "turn";
  lesson: string;
  step: number;
}
interface RecallProgress {
  joins?: boolean;
  type: "progress";
  stored: string;
}
type Action = Add | Move | FlipOrErase | SetSetting | TypeSetting | Zoom | DragHandle | Press | TypeRow | TypeCell | PasteRows | DropRow | PressInTable | CountFeatures | Navigate | Open | Unfold | Resize | Draft | NamedRequest | PickInTable | Paste | TakeSample | Oversize | Restore | Reopen | Solve | Answer | Turn | RecallProgress;
interface TextBlock {
  kind: "text";
  text: Words;
  tone: "plain" | "title" | "lead" | "note" | "good" | "bad" | "hint" | "task" | "why" | "label" | "blank";
  lines: number;
  verbatim: boolean;
}
interface Terms {
  kind: "terms";
  items: Array<Array<Words>>;
  look: "" | "cards" | "formula" | "earlier";
}
interface Row {
  kind: "row";
  blocks: Array<Block>;
  key: string;
  look: "" | "cards" | "tight" | "footer" | "notice" | "controls" | "extras" | "columns" | "gallery" | "bring" | "downloads" | "welcome" | "lines" | "line" | "part" | "question" | "maps" | "slice";
  shares: Array<number | null>;
}
interface Fold {
  kind: "fold";
  key: string;
  title: string;
  blocks: Array<Block>;
  isOpen: boolean | null;
}
interface Table {
  kind: "table";
  title: string;
  header: Array<Words>;
  rows: Array<Array<Words>>;
  current: number | null;
}
interface PointsTable {
  kind: "points";
}
interface Progress {
  kind: "progress";
  done: number;
  total: number;
  text: string;
}
interface Chart {
  scrub?: Scrubber | null;
  cursor?: number;
  clicks?: Array<Array<Action>>;
  period?: number;
  kind: "figure";
  description: string;
  figure: Record<string, any> | null;
}
interface Scrubber {
  name: string;
  low: number;
  high: number;
  step: number;
  stops?: Array<number>;
}
interface SmallBoards {
  kind: "sheet";
  aspect: number;
  opens: boolean;
  xy: string;
  signs: string;
  markers: Array<Style>;
  columns: Array<string>;
  rows: Array<string>;
  cells: Array<SmallBoard>;
}
interface SmallBoard {
  label: string;
  caption: string;
  actions: Array<Action>;
  aside?: string;
  best?: boolean;
  picture?: SmallPicture | null;
  signs?: string | null;
}
interface SmallPicture {
  field: Array<any>;
}
interface Entry {
  key: string;
  label: string;
  help: string;
  terms?: Record<string, string>;
  verbatim?: boolean;
  kind: "entry";
  shown: string;
  steps: [number, number, number] | null;
}
interface Slider {
  key: string;
  label: string;
  help: string;
  terms?: Record<string, string>;
  verbatim?: boolean;
  kind: "slider";
  low: number;
  high: number;
  step: number;
  log: boolean;
  seconds: number;
  shown: string;
  main: MainSlider | null;
}
interface MainSlider {
  entry: Entry;
  ends: [string, string];
  isLocked: boolean;
}
interface Choice {
  key: string;
  label: string;
  help: string;
  terms?: Record<string, string>;
  verbatim?: boolean;
  kind: "choice";
  options: Record<string, string>;
  aside: string;
}
interface Switch {
  key: string;
  label: string;
  help: string;
  terms?: Record<string, string>;
  verbatim?: boolean;
  kind: "switch";
}
interface Picker {
  kind: "picker";
  key: string;
  label: string;
  value: string | boolean;
  options: Array<[string, string]>;
}
interface Size {
  kind: "size";
  key: "width" | "height";
  label: string;
  value: number;
  ends: [number, number];
}
interface Button {
  spoken?: string;
  verbatim?: boolean;
  detail?: string;
  status?: string;
  thumbnail?: string;
  icon?: "edit" | "qr_code" | "history";
  pressed?: boolean;
  role?: "back" | "next";
  download?: TextFile;
  kind: "button";
  key: string;
  label: Words;
  actions: Array<Action>;
  tone: "plain" | "title" | "lead" | "note" | "good" | "bad" | "hint" | "task" | "why" | "label" | "blank";
}
interface TextFile {
  name: string;
  text: string;
}
interface Example {
  kind: "example";
  label: string;
  query: string;
}
interface Uploader {
  kind: "uploader";
  key: string;
  label: string;
}
interface PasteBox {
  kind: "paste";
  example: string;
  help: string;
  refusal: Array<string>;
}
type Block = TextBlock | Terms | Row | Fold | Table | PointsTable | Progress | Chart | SmallBoards | Entry | Slider | Choice | Switch | Picker | Size | Button | Example | Uploader | PasteBox;
interface Path {
  kind: "path";
  group: string;
  style: Style;
  path: Float32Array;
}
interface Shading {
  kind: "shading";
  group: string;
  styles: Array<Style>;
  columns: number;
  values: Int8Array;
}
interface Marks {
  kind: "marks";
  group: string;
  style: Style;
  rows: Int32Array;
  radii: Float32Array;
  shares: Float32Array;
}
interface Segments {
  kind: "segments";
  group: string;
  style: Style;
  rows: Int32Array;
  moves: Float64Array;
}
interface Arrow {
  kind: "arrow";
  group: string;
  style: Style;
  start: [number, number];
  end: [number, number];
}
interface Label {
  kind: "label";
  group: string;
  text: string;
  colour: string;
  size: number;
  at: number | [number, number];
  reach: number;
  towards: [number, number] | null;
}
type Item = Path | Shading | Marks | Segments | Arrow | Label;
type Words = string | Array<any>;
