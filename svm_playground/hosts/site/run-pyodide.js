// For Node.js: node run-pyodide.js PYODIDE_MODULE_URL FOLDER CODE runs Python, with the folder at /stage.

const [module, folder, code] = Reflect.get(globalThis, "process").argv.slice(2);

import(module).then(async ({ loadPyodide }) => {
  const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
  pyodide.mountNodeFS("/stage", folder);
  try {
    pyodide.runPython(code);
  } catch (error) {
    // Node.js would print all of Pyodide's source with it.
    console.error(String(error));
    Reflect.get(globalThis, "process").exit(1);
  }
});
