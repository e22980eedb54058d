// Shows one slide at a time. Its number is in the address, so a reload keeps the place.
const sections = [...document.querySelectorAll("section")];
const [width, height] = ["offsetWidth", "offsetHeight"].map((size) => sections[0].firstChild[size]);
let at = 0;
let speaker = null;

// Fonts differ from one computer to the next, so a full slide is shrunk until it fits.
function shrinkToFit(body) {
  const spills = () => body.scrollHeight > body.clientHeight + 1 || body.scrollWidth > body.clientWidth + 1;
  for (let size = 96; size >= 60 && spills(); size -= 4) body.style.zoom = size / 100;
}

function show(wanted) {
  at = Math.min(Math.max(wanted, 0), sections.length - 1);
  sections.forEach((section, index) => section.classList.toggle("current", index === at));
  document.getElementById("place").textContent = `${at + 1} / ${sections.length}`;
  history.replaceState(null, "", `#${at + 1}`);
  const room = sections[at].getBoundingClientRect();
  document.body.style.setProperty("--zoom", Math.min(room.width / width, room.height / height));
  if (speaker && !speaker.closed) {
    const cues = ["footer", "h1", "aside"].map((part) => sections[at].querySelector(part).cloneNode(true));
    const next = sections[at + 1]?.querySelector("h1").textContent ?? "The end";
    speaker.document.body.replaceChildren(...cues, `Next: ${next}`);
  }
}

function toggleNotes() {
  document.body.classList.toggle("noted");
  show(at);
}

function openSpeakerWindow() {
  speaker = open("", "notes", "width=640,height=640");
  if (!speaker) return toggleNotes();
  speaker.document.title = "Speaker notes";
  speaker.document.body.style = "margin: 1.5rem; font: 1.2rem/1.45 system-ui, sans-serif";
  speaker.onkeydown = onKey;
  show(at);
}

const on = () => show(at + 1);
const back = () => show(at - 1);
const ACTIONS = {
  arrowright: on, arrowdown: on, pagedown: on, " ": on,
  arrowleft: back, arrowup: back, pageup: back,
  home: () => show(0),
  end: () => show(sections.length - 1),
  n: toggleNotes,
  s: openSpeakerWindow,
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

function onKey(event) {
  const action = ACTIONS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

const followAddress = () => show((parseInt(location.hash.slice(1)) || 1) - 1);
document.querySelectorAll(".body").forEach(shrinkToFit);
document.body.classList.add("showing");
document.getElementById("back").onclick = back;
document.getElementById("on").onclick = on;
document.getElementById("notes").onclick = toggleNotes;
addEventListener("keydown", onKey);
addEventListener("resize", () => show(at));
addEventListener("hashchange", followAddress);
followAddress();
