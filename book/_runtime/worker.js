// Runs Python off the main thread, so that the page scrolls while it loads.
import { download, downloadModule } from "./download.js";

const here = (name) => new URL(name, import.meta.url).href;

// Reads what pack.py wrote. This is faster than Python's own unzipping.
function unpack(FS, archive) {
  let at = archive.indexOf("\n".charCodeAt(0)) + 1;
  const files = JSON.parse(new TextDecoder().decode(archive.subarray(0, at)));
  const folders = new Set(files.map(([path]) => path.replace(/[^/]*$/, "")));
  for (const folder of folders) FS.mkdirTree(`${SITE_PACKAGES}/${folder}`);
  for (const [path, size] of files) {
    FS.writeFile(`${SITE_PACKAGES}/${path}`, archive.subarray(at, (at += size)), { canOwn: true });
  }
}

async function startPyodide(archives) {
  const [{ loadPyodide }, emscripten] = await Promise.all([import(here(PYODIDE)), downloadModule(here(EMSCRIPTEN))]);
  return loadPyodide({
    indexURL: here("."),
    lockFileContents: LOCK_FILE,
    env: { PYTHONPATH: SITE_PACKAGES }, // The standard library is there too.
    stderr: console.error,
    createPyodideModule: emscripten.default,
    fsInit: async (FS) => (await archives).forEach((archive) => unpack(FS, archive)),
  });
}

// Python's import cannot wait for a promise, so this one request is synchronous.
function supplierFor(pyodide) {
  const supplied = new Set();
  return (module) => {
    if (!Object.hasOwn(ON_DEMAND, module) || supplied.has(ON_DEMAND[module])) return false;
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", here(ON_DEMAND[module]), false);
    request.send();
    unpack(pyodide.FS, pyodide.pyimport("kernel").gunzip(request.response));
    supplied.add(ON_DEMAND[module]);
    return true;
  };
}

async function start() {
  // We fetch for Pyodide, since it would wait for ever if a file were missing.
  // Its standard library is in our archives, so the one that it asks for is empty.
  const wasm = download(here(WASM), "application/wasm");
  self.fetch = async (address) => (`${address}`.endsWith(".wasm") ? wasm : new Response());
  const bytesOf = async (name) => new Uint8Array(await (await download(here(name))).arrayBuffer());
  const archives = Promise.all(ARCHIVES.map(bytesOf));
  const [pyodide] = await Promise.all([startPyodide(archives), archives, wasm]);
  return pyodide.pyimport("kernel").Kernel((text) => postMessage(JSON.parse(text)), supplierFor(pyodide));
}

const started = start();

onmessage = async ({ data: { number, method, values } }) => {
  try {
    postMessage({ type: "done", number, value: (await started)[method](...values) });
  } catch (error) {
    postMessage({ type: "done", number, error: String(error.message ?? error) });
  }
};
