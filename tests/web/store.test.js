// The queue of actions, against a transport that the test answers by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { holdsPoints } from "../../svm_playground/web/canvas/point-table.js";
import { snapped } from "../../svm_playground/web/canvas/snap.js";
import { lookOf } from "../../svm_playground/web/classes.js";
import { unpack, unpacked, withActions } from "../../svm_playground/web/frame.js";
import { Store } from "../../svm_playground/web/store.js";
import { patched } from "../../svm_playground/web/transports/patches.js";
import { frameWith } from "./frames.js";

const setC = (value) => ({ type: "set", name: "C", value });
const RESTORE = { type: "restore", scene: { id: "kept" }, tiles: [] };

function connected({ restore = null, held = [], ...first } = {}) {
  const [sent, asked] = [[], []];
  const preview = {
    isOpen: true,
    isBusy: false,
    ask(_, message, onReply) {
      preview.isBusy = true;
      asked.push({
        ...message,
        answer(reply) {
          preview.isBusy = false;
          onReply(reply);
        },
      });
    },
  };
  const update = (more) => ({
    session: "one",
    client: sent.at(-1)?.client ?? "",
    acknowledged: 0,
    aspect: 1.5,
    frame: frameWith({ C: 1 }),
    liveScene: "{}",
    views: { board: "" },
    ...more,
  });
  const store = new Store(
    { send: (message) => sent.push(message), preview },
    update(first),
    restore,
    () => held,
  );
  const acknowledge = (more) =>
    store.receive(update({ acknowledged: sent.at(-1).actions.at(-1).number, ...more }), null);
  return {
    store,
    sent,
    asked,
    preview,
    update,
    acknowledge,
    types: () => sent.at(-1).actions.map(({ type }) => type),
  };
}

test("an action shows at once, and is sent with every message until it is acknowledged", () => {
  const { store, sent, acknowledge, types } = connected();
  store.act(setC(5));
  assert.equal(store.settings.C, 5);
  store.act({ type: "pin" });
  assert.deepEqual(types(), ["set", "pin"]);
  acknowledge({ acknowledged: sent[0].actions[0].number });
  assert.deepEqual(store.pending, sent[1].actions.slice(1));
});

test("another client's acknowledgement settles nothing", () => {
  const { store, acknowledge } = connected();
  store.act(setC(5));
  acknowledge({ client: "an earlier page" });
  assert.equal(store.pending.length, 1);
});

test("a gesture is committed once, on release, and later actions wait behind it", () => {
  const { store, sent, types } = connected();
  for (const value of [2, 3, 4]) store.revise("C", setC(value));
  store.act({ type: "pin" });
  assert.deepEqual(types(), []);
  store.release("C");
  assert.deepEqual(types(), ["set", "pin"]);
  assert.equal(sent.at(-1).actions[0].value, 4);
});

test("one preview is in flight, and the next has the newest state", () => {
  const { store, asked } = connected();
  for (const value of [2, 3, 4]) store.revise("C", setC(value));
  assert.equal(asked.length, 1);
  asked[0].answer({ frame: frameWith({ C: 2 }) });
  assert.deepEqual(
    asked.map(({ actions }) => actions[0].value),
    [2, 4],
  );
  assert.deepEqual([store.frame.settings.C, store.settings.C], [2, 4]);
});

test("an update does not replace a preview of later actions, nor a late preview an update", () => {
  const { store, asked, acknowledge } = connected();
  store.act(setC(2));
  store.revise("C", setC(3));
  asked[0].answer({ frame: frameWith({ C: 2 }) });
  asked[1].answer({ frame: frameWith({ C: 3 }) });
  acknowledge({ frame: frameWith({ C: 2 }) });
  assert.equal(store.frame.settings.C, 3);
  store.revise("C", setC(4));
  store.revise("C", setC(5));
  store.release("C");
  acknowledge({ frame: frameWith({ C: 5 }) });
  asked.at(-1).answer({ frame: frameWith({ C: 4 }) });
  assert.equal(store.frame.settings.C, 5);
});

test("a dragged point runs ahead of its preview", () => {
  const { store, asked } = connected({ frame: frameWith({}, [[0, 0]]) });
  const move = (x) => store.revise("edit", { type: "move", index: 0, at: [0, 0], to: [x, 0] });
  move(1);
  move(2);
  asked[0].answer({ frame: frameWith({}, [[1, 0]]) });
  assert.deepEqual([store.frame.points[0].x, store.points[0].x], [1, 2]);
});

test("what needs the history, or leaves the page, is not previewed", () => {
  for (const action of [{ type: "undo" }, { type: "set", name: "view", value: "kkt" }]) {
    const { store, asked } = connected();
    store.act(action, setC(2));
    assert.equal(asked.length, 0);
  }
});

test("after a refusal the fit follows on release, until the next update", () => {
  const { store, asked, acknowledge } = connected();
  store.revise("C", setC(2));
  asked[0].answer({ error: "Too many points." });
  assert.deepEqual([store.isLive, store.isStale], [false, true]);
  store.release("C");
  acknowledge();
  assert.equal(store.isLive, true);
});

test("a new session gets the kept scene before the pending actions, and its stand-in is not shown", () => {
  const { store, sent, update, types } = connected();
  store.act(setC(2));
  for (const session of ["two", "three"])
    store.receive(update({ session, frame: frameWith({ C: 99 }) }), RESTORE);
  const [restore, set] = sent.at(-1).actions;
  assert.deepEqual([sent.at(-1).session, ...types()], ["three", "restore", "set"]);
  assert.ok(restore.number > 0 && restore.number < set.number);
  assert.equal(store.frame.settings.C, 1);
});

test("a record is not left in the last message, and new parts are reported once", () => {
  const held = [];
  const { store, sent, update, acknowledge } = connected({ restore: RESTORE, held });
  acknowledge();
  assert.deepEqual(sent.at(-1).actions, []);
  held.push("points");
  for (const _ of [1, 2]) store.receive(update(), null);
  assert.equal(sent.length, 3);
});

test("long work is asked for a slice at a time, but not during a gesture", () => {
  const frame = { ...frameWith({}), working: true };
  const { store, sent, update } = connected({ frame });
  store.receive(update({ frame }), null);
  assert.equal(sent.length, 2);
  store.revise("C", setC(2));
  store.receive(update({ frame }), null);
  assert.equal(sent.length, 2);
});

test("each typed row hears its own answer, once, when it is acknowledged", () => {
  const { store, sent, update } = connected();
  const heard = [];
  for (const x of ["1", "oops"])
    store.submit({ type: "row", cells: [x, "2", "+"] }, (refusal) => heard.push([x, refusal]));
  const [first, second] = sent.at(-1).actions;
  const typedRefusals = { [second.field]: "No number." };
  store.receive(update({ acknowledged: first.number, typedRefusals: {} }), null);
  assert.deepEqual(heard, [["1", ""]]);
  for (const _ of [1, 2]) store.receive(update({ acknowledged: second.number, typedRefusals }), null);
  assert.deepEqual(heard.slice(1), [["oops", "No number."]]);
});

test("a deleted row goes at once, and the added points after it take the numbers that Python gives them", () => {
  const frame = frameWith(
    {},
    [0, 1, 2, 3].map((x) => [x, 0]),
  );
  const { store } = connected({ frame: { ...frame, typed: { firstAdded: 2 } } });
  store.act({ type: "drop", id: 0 }, { type: "drop", id: 2 });
  assert.deepEqual(
    store.points.map(({ id, x }) => `${id}:${x}`),
    ["1:1", "2:3"],
  );
});

test("a snapped place is an exact decimal, and stays on the plot", () => {
  assert.deepEqual(snapped([0.31, 0.68], [0.1, 0.1], [0, 1, 0, 1]), [0.3, 0.7]);
  assert.deepEqual(snapped([2.7, -0.2], [1, 1], [-2.8, 2.8, -2, 2]), [2, 0]);
});

test("a paste of one number is for its cell, and any other is points", () => {
  for (const text of ["1,5", "sqrt(2)", "(1+2)/3", "3\n", "Red"]) assert.ok(!holdsPoints(text), text);
  for (const text of ["1\t2", "(3,4)", "3, 4", "3,4,+", "+: 1", "1\n2"]) assert.ok(holdsPoints(text), text);
});

test("a flip that is not answered yet goes round the classes", () => {
  const flip = { type: "flip", index: 0, at: [1, 2] };
  const signsAfter = (classLabels) => {
    const frame = unpack({ ...frameWith({}), classLabels });
    const flipped = (times) =>
      withActions(frame, [{ type: "add", point: [1, 2, -1] }, ...Array(times).fill(flip)]);
    return [1, 2, 3, 4].map((times) => flipped(times)[0].sign);
  };
  assert.deepEqual(signsAfter(["−1", "+1"]), [1, -1, 1, -1]);
  assert.deepEqual(signsAfter(["A", "B", "C", "D"]), [1, 2, 3, -1]);
});

test("a new point looks like its class, and all look alike without classes", () => {
  const looksOf = (looks, isTest) =>
    [-1, 1, 2].map((sign) => lookOf({ dots: { looks } }, sign, isTest)).join("");
  assert.equal(looksOf([..."ABCabc"], false), "ABC");
  assert.equal(looksOf([..."ABCabc"], true), "abc");
  assert.equal(looksOf([..."Pp"], false), "PPP");
  assert.equal(looksOf([..."Pp"], true), "ppp");
});

test("a patch replaces, overwrites and descends, and shares what it leaves alone", () => {
  const old = { same: { a: 1 }, text: "abcdef", list: [{ x: 1 }, { x: 2 }], gone: [1] };
  const next = patched(old, { text: [2, "XY"], list: { 1: { x: [3] } }, gone: [null] });
  assert.deepEqual(next, { same: { a: 1 }, text: "abXYef", list: [{ x: 1 }, { x: 3 }], gone: null });
  assert.equal(next.same, old.same);
  assert.equal(old.list[1].x, 2);
});

test("strides add up to a path, across its gaps", () => {
  const path = unpacked({ strides: [2, 4, 1, -1, -3, 1], unit: 0.25, gaps: [2] });
  assert.deepEqual([...path], [0.5, 1, 0.75, 0.75, Number.NaN, Number.NaN, 0, 1]);
});
