import Quill from "quill";
import "quill/dist/quill.snow.css";
import { bug, root } from "./shared.js";

root.innerHTML = '<h2>New post</h2><div style="height: 120px"></div><button>Publish</button><section aria-label="Preview"></section>';
const [, holder, publish, preview] = root.children;

const toolbar = [[{ header: [1, 2, false] }], ["bold", "italic"], [{ list: "bullet" }]];
const formats = bug("bold-dead") ? ["header", "italic", "list"] : null;
const quill = new Quill(holder, { theme: "snow", placeholder: "Write something...", modules: { toolbar }, formats });

publish.onclick = () => {
  if (!bug("publishes-nothing")) preview.innerHTML = quill.getSemanticHTML();
  if (!bug("draft-stays")) quill.setText("");
};
