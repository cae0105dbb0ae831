// Starts Python in the worker, from the site's own parts.

import { fetchPart, ROOT } from "./parts.js";

/** Python cannot wait for a promise, so this blocks. @param {string | URL} address */
export function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

/** @param {Release} release @param {(done: number, total: number) => void} onProgress */
export async function startPython({ start, onDemand, lockInfo }, onProgress) {
  const total = Object.values(start).reduce((sum, part) => sum + part.size, 0);
  let done = 0;
  /** @param {number} bytes */
  function count(bytes) {
    done += bytes;
    onProgress(done, total);
  }
  /** @param {string} name @param {string} type */
  const download = async (name, type = "") => (await fetchPart(start[name], count, type)).blob();
  /** @param {string} name @param {string} [type] */
  const addressOf = async (name, type) => URL.createObjectURL(await download(name, type));
  /** @param {string} name */
  const moduleOf = async (name) => import(await addressOf(name, "text/javascript"));

  async function startPyodide() {
    const [{ loadPyodide }, glue, wasm, stdLibURL] = await Promise.all([
      moduleOf("loader"),
      moduleOf("glue"),
      addressOf("wasm", "application/wasm"),
      addressOf("stdlib"),
    ]);
    return loadPyodide({
      createPyodideModule: glue.default,
      // Pyodide adds the file's usual name, which the # makes harmless.
      indexURL: `${wasm}#`,
      stdLibURL,
      lockFileContents: { info: lockInfo, packages: {} },
      env: { PYTHONDONTWRITEBYTECODE: "1" },
      stderr: console.error,
    });
  }

  const [pyodide, ...archives] = await Promise.all([
    startPyodide(),
    ...["libraries", "playground"].map(async (name) => (await download(name)).arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  /** @param {ArrayBuffer | undefined} buffer */
  const asBytes = (buffer) => buffer && pyodide.pyimport("builtins").bytes(pyodide.toPy(buffer));
  /** @param {string} name */
  const fetchPackage = (name) => asBytes(fetchNow(new URL(onDemand[name].path, ROOT)));
  const { OnDemand } = pyodide.pyimport("svm_playground.hosts.site.on_demand");
  OnDemand(Object.keys(onDemand), fetchPackage, extractDir).install();
  return { Tab: pyodide.pyimport("svm_playground.hosts.site.tab").Tab, asBytes };
}
