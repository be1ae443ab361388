// Takes the place of simcord's app.js for phone.py: it draws one message or form, and reads its rows back.
import { renderModal } from "./components.js";
import { renderMessage } from "./messages.js";

const byId = (id) => document.getElementById(id);
byId("channel-layout").hidden = false;

// The page grows with what it shows, so that nothing has to be scrolled to.
const styles = new CSSStyleSheet();
styles.replaceSync(`
  [data-workbench], .channel-header { display: none !important; }
  html, body, .preview-shell, .preview-workspace, .preview-stage, .preview-app, .channel-layout, .channel-timeline,
  .modal-root, .modal-backdrop, .modal-dialog, .modal-body {
    height: auto !important; max-height: none !important; overflow: visible !important;
  }
  .modal-root, .modal-backdrop { position: static; }
  .preview-app { --preview-width: ${innerWidth}px; }
  .channel-message { padding-top: 8px; }
`);
document.adoptedStyleSheets = [styles];

window.show = async (snapshot, images) => {
  // Only the message's own pictures are to hand. An avatar fails to load, and is drawn as its initial.
  const loadAsset = async (id) => {
    const bytes = Uint8Array.from(atob(images[snapshot.assets[id].filename]), (letter) => letter.charCodeAt(0));
    return URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
  };
  // What the fields of a form hold.
  const drafts = new Map();
  const options = {
    assets: snapshot.assets,
    loadAsset,
    presentationTime: snapshot.profile.presentationTime,
    draftValue: (key) => drafts.get(key),
    initDraft: (key, value) => drafts.set(key, value).get(key),
    onInit: (key, value) => drafts.set(key, value),
    pendingMedia: [],
  };
  byId("channel-message-list").replaceChildren();
  renderModal(byId("modal-root"), snapshot.modal?.payload, options);
  if (!snapshot.modal) {
    const article = Object.assign(document.createElement("article"), { className: "channel-message" });
    byId("channel-message-list").append(article);
    renderMessage(article, { ...snapshot.messages[snapshot.targetId], compact: false }, { ...options, channelLayout: true });
  }
  await Promise.allSettled(options.pendingMedia);
  // Laying the page out is what makes it load the fonts that it needs.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
};

const TEXT = ".message-content, .text-display, .modal-field";
// How many pixels an empty line takes, above the paragraph that follows it.
const EMPTY_ROW = 18;
const NOT_TEXT = "button, .preview-select, textarea, .visually-hidden, .required-marker";

function* lettersOf(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (walker.nextNode()) {
    const parent = walker.currentNode.parentElement;
    if (!parent.closest(TEXT) || parent.closest(NOT_TEXT)) continue;
    for (const { segment, index } of new Intl.Segmenter().segment(walker.currentNode.data)) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + segment.length);
      const box = [...range.getClientRects()].findLast((box) => box.width);
      const covered = parent.closest(".markdown-spoiler:not(.is-revealed)");
      if (box) yield { letter: covered ? "█" : segment, box };
    }
  }
}

window.rowsOf = (element) => {
  const rows = [];
  for (const found of lettersOf(element)) {
    const middle = (found.box.top + found.box.bottom) / 2;
    const row = rows.find(([{ box }]) => box.top < middle && middle < box.bottom);
    if (row) row.push(found);
    else rows.push([found]);
  }
  const read = (row) => row.sort((a, b) => a.box.left - b.box.left).map(({ letter }) => letter).join("");
  const clean = (text) => text.replace(/[\u2060\u2068\u2069]/g, "").replaceAll("\xa0", " ").trim();
  const emptyRows = [...element.querySelectorAll(".markdown-paragraph + .markdown-paragraph")].map((paragraph) => ({
    top: paragraph.getBoundingClientRect().top - EMPTY_ROW,
    text: "",
  }));
  const found = [...rows.map((row) => ({ top: row[0].box.top, text: clean(read(row)) })), ...emptyRows];
  return found.sort((a, b) => a.top - b.top).map(({ text }) => text);
};
