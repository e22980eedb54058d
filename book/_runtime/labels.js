// What ipywidgets leaves out for screen readers and keyboards.
const nameOf = (control) => control.closest(".widget-slider, .widget-radio").querySelector(".widget-label").textContent;
let groups = 0;

function label(root) {
  const each = (selector, action) => root.querySelectorAll(selector).forEach(action);
  each(".kt-announced", (element) => element.setAttribute("aria-live", "polite"));
  each('[title="null"]', (element) => element.removeAttribute("title")); // its way to write no tooltip
  each(".noUi-handle", (handle) => handle.setAttribute("aria-label", nameOf(handle)));
  // The number beside a slider can be typed over, and would be a second, nameless stop for Tab.
  each(".widget-readout", (readout) => (readout.tabIndex = -1));
  each(".widget-radio-box", (group) => {
    group.setAttribute("role", "radiogroup");
    group.setAttribute("aria-label", nameOf(group));
    // Without a name of their own, an arrow key runs on into the next question and answers it.
    group.id ||= `choices-${++groups}`;
    for (const radio of group.querySelectorAll("input:not([name])")) radio.name = group.id;
  });
}

export function keepLabelled(root) {
  // A view gets its classes only once it is shown, and must be a live region before it changes.
  const changes = { childList: true, subtree: true, attributeFilter: ["class"] };
  new MutationObserver(() => label(root)).observe(root, changes);
  label(root);
}
