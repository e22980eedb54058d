// Stands in for sanitize-html, which is a third of the views' script and slow to start.
// ipywidgets needs it only for a label written in HTML, and ours are all plain text.
export default function refuse() {
  throw new Error("description_allow_html is not supported on a page.");
}
