// Connects ipywidgets' own views to the Python in the worker.
import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import { MessageLoop } from "@lumino/messaging";
import { Widget } from "@lumino/widgets";
import { showBusyUntil } from "./busy.js";
import { keepLabelled } from "./labels.js";

const MODULES = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls };
const IDLE = { content: { execution_state: "idle" } };

export class PageManager extends ManagerBase {
  constructor(python) {
    super();
    this.python = python;
    this.comms = new Map();
    python.listen((message) => this.receive(message));
  }

  receive({ type, id, data, metadata }) {
    const message = { content: { data }, metadata };
    if (type === "comm_open") this.handle_comm_open(this.commFor(id), message);
    else this.comms.get(id).then((comm) => comm[type]?.(message));
  }

  commFor(id) {
    const handlers = {};
    const comm = {
      comm_id: id,
      on_close: (handler) => (handlers.comm_close = handler),
      close: () => {},
      // A view holds its next value back until it hears "idle", so stale updates never queue.
      send: (data, callbacks, _metadata, buffers = []) => {
        const sent = this.python.call("receive", id, JSON.stringify(data), ...buffers);
        sent.finally(() => callbacks?.iopub?.status?.(IDLE));
        this.cellOf(id).then((cell) => cell && showBusyUntil(sent, cell));
        return "";
      },
    };
    // A model is built asynchronously; its messages wait until it listens.
    const listening = new Promise((resolve) => {
      comm.on_msg = (handler) => resolve(Object.assign(handlers, { comm_msg: handler }));
    });
    this.comms.set(id, listening);
    return comm;
  }

  async cellOf(modelId) {
    const [view] = Object.values((await this.get_model(modelId)).views);
    return (await view)?.el.closest(".live-view");
  }

  async loadClass(name, module) {
    return MODULES[module][name];
  }

  async show(modelId, container) {
    const view = await this.create_view(await this.get_model(modelId));
    await childrenOf(view);
    keepLabelled(view.el);
    container.replaceChildren();
    Widget.attach(view.luminoWidget, container);
    MessageLoop.flush();
  }
}

async function childrenOf(view) {
  const children = await Promise.all(view.children_views?.views ?? []);
  await Promise.all(children.map(childrenOf));
}
