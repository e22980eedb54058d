// A cell that Python has kept waiting looks busy, and says so. No widget has to do that itself.
const PATIENCE = 25; // milliseconds, so that the sign is painted within three frames

const late = new Map(); // each answer that is overdue, and the cell that waits for it
const sign = Object.assign(document.createElement("p"), { className: "live-busy" });
sign.setAttribute("role", "status");
document.body.append(sign);

function update(cell) {
  // Not aria-busy, which lets a screen reader skip the feedback that arrives meanwhile.
  cell.classList.toggle("live-waiting", [...late.values()].includes(cell));
  const words = late.size ? "Working…" : "";
  if (sign.textContent !== words) sign.textContent = words;
}

export function showBusyUntil(answer, cell) {
  const timer = setTimeout(() => {
    late.set(answer, cell);
    update(cell);
  }, PATIENCE);
  answer.finally(() => {
    clearTimeout(timer);
    if (late.delete(answer)) update(cell);
  });
}
