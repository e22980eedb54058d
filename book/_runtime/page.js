// Brings each live cell to life, or says why its snapshot has to stay.
// It is written into the page, so that Python starts without waiting for one more download.
import { downloadModule } from "./download.js";

const folder = new URL(document.currentScript.dataset.folder, location.href);
const beside = (name) => new URL(name, folder).href;
const cells = () => [...document.querySelectorAll("[data-live]")];
const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
  else resolve();
});

function report(cell, state, note) {
  cell.dataset.live = state;
  cell.querySelector(".live-note").textContent = note;
}

// Storage may be blocked or full. The page then works as before, and only forgets.
const PREFIX = "kappa_teach:";

function stored() {
  if (!(localStorage instanceof Storage)) return null;
  const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  return Object.fromEntries(ours.map(([key, text]) => [key.slice(PREFIX.length), text]));
}

function store({ key, text }) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
  } catch {
    for (const cell of cells()) report(cell, cell.dataset.live, "Live, but this browser is not saving your work.");
  }
}

function startPython() {
  const worker = new Worker(beside(WORKER), { type: "module" });
  const waiting = new Map();
  const broken = new Promise((_, reject) => {
    worker.onerror = () => reject(new Error("its script could not be started"));
  });
  let requests = 0;
  return {
    listen(onWidgetMessage) {
      worker.onmessage = ({ data: message }) => {
        if (message.type === "store") return store(message);
        if (message.type !== "done") return onWidgetMessage(message);
        const { resolve, reject } = waiting.get(message.number);
        waiting.delete(message.number);
        if (message.error) reject(new Error(message.error));
        else resolve(message.value);
      };
    },
    call(method, ...values) {
      const number = ++requests;
      worker.postMessage({ number, method, values });
      const answered = new Promise((resolve, reject) => waiting.set(number, { resolve, reject }));
      return Promise.race([answered, broken]);
    },
  };
}

async function connect() {
  if (location.protocol === "file:") {
    throw new Error('the book must be served: run "python -m http.server" in its folder');
  }
  const python = startPython();
  await parsed;
  const { PageManager } = await downloadModule(beside(MANAGER));
  const manager = new PageManager(python);
  const describePage = () => python.call("describe_page", location.href, JSON.stringify(stored()));
  addEventListener("storage", describePage); // Another tab has saved something.
  await describePage();
  return manager;
}

function nearestToTheReader(waiting) {
  const distance = (cell) => {
    const { top, bottom } = cell.getBoundingClientRect();
    return Math.max(0, top - innerHeight, -bottom);
  };
  return waiting.reduce((nearest, cell) => (distance(cell) < distance(nearest) ? cell : nearest));
}

async function bringToLife() {
  const connected = connect(); // Python starts while the page is still arriving.
  const settled = Promise.allSettled([connected]);
  await parsed;
  for (const cell of cells()) report(cell, "loading", "Loading Python in your browser…");
  await settled;
  const waiting = new Set(cells());
  while (waiting.size) {
    const cell = nearestToTheReader([...waiting]);
    waiting.delete(cell);
    try {
      const manager = await connected;
      const modelId = await manager.python.call("run", cell.dataset.code);
      await manager.show(modelId, cell.querySelector(".live-view"));
      report(cell, "ready", "Live. This runs in your browser.");
    } catch (error) {
      const cause = error.message.trim().split("\n").pop();
      report(cell, "failed", `This is a snapshot, because Python did not load (${cause}).`);
    }
  }
}

bringToLife();
