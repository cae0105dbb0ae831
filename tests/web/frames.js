// The least that the store reads of a frame.

const base64 = (numbers) => Buffer.from(numbers.buffer).toString("base64");

export function frameWith(settings, places = []) {
  const flags = base64(new Int8Array(places.length));
  const dots = {
    xy: { dtype: "f8", bdata: base64(Float64Array.from(places.flat())) },
    numbers: { dtype: "i4", bdata: base64(Int32Array.from(places, (_, i) => i + 1)) },
    readings: [],
  };
  return {
    settings,
    classLabels: ["−1", "+1"],
    typed: { firstAdded: 0 },
    drawing: { dots },
    points: { signs: flags, isTest: flags },
    fit: null,
  };
}
