// The shapes of drawing/display_list.py, which explains them, and of `File` in exports/downloads.py.

interface Style {
  shape: "disc" | "triangle" | "ring" | "cross" | "dial" | "line" | "arrow" | "area";
  colour: string;
  width: number;
  dash: "solid" | "dash" | "dot";
  opacity: number;
  hollow: boolean;
}

type PathItem = { kind: "path"; group: string; style: Style; path: Float32Array };
type ShadingItem = { kind: "shading"; group: string; styles: Style[]; columns: number; values: Int8Array };
type MarksItem = { kind: "marks"; group: string; style: Style; rows: Int32Array } & Record<
  "radii" | "shares",
  Float32Array
>;
type SegmentsItem = { kind: "segments"; group: string; style: Style; rows: Int32Array; moves: Float64Array };
type ArrowItem = { kind: "arrow"; group: string; style: Style; start: Pair; end: Pair };
type LabelItem = {
  kind: "label";
  group: string;
  text: string;
  at: number | Pair;
  towards: Pair | null;
} & Record<"size" | "reach", number>;
type Item = PathItem | ShadingItem | MarksItem | SegmentsItem | ArrowItem | LabelItem;

type Tag = { at: Pair; label: string; handle: string };
type Entry = Record<"group" | "name" | "detail" | "help", string> & {
  is_layer: boolean;
  swatch: [Style, number, number][];
};

interface Dots {
  xy: Float64Array;
  numbers: Int32Array;
  usual_radius: number;
  radii: Float32Array;
  sized_by: string;
  looks: { group: string; name: string; style: Style }[];
  look: Int8Array;
  readings: { name: string; values: Float64Array }[];
  notes: string[];
  note: Int8Array;
}

interface Drawing extends Record<"field" | "under" | "over", Item[]> {
  axis_names: [string, string];
  window: Box;
  extent: Box;
  dots: Dots;
  tags: Tag[];
  key: Entry[];
}

interface DescribedFile {
  name: string;
  form: "text" | "svg" | "png" | "plot";
  text: string;
  figure: { layout: { width: number; height: number } } | null;
}
