// Habits of Discord's that simcord's page lacks.
{
  const byId = (id) => document.getElementById(id);
  const timeline = byId("channel-timeline");

  // A second picker, for the channel. `ui`, `state` and `dispatch` are those of simcord's app.js, which this is appended to.
  const channel = document.createElement("select");
  channel.append(...demoChannels.map(([id, name]) => new Option(`#${name}`, id)));
  channel.ariaLabel = "In";
  const label = Object.assign(document.createElement("label"), { className: "viewer-control" });
  label.append("In", channel);
  ui.viewer.parentElement.after(label);
  const goToChannel = () => dispatch("viewer", { viewer_id: ui.viewer.value, channel_id: channel.value });
  channel.addEventListener("change", goToChannel);

  timeline.addEventListener("click", (event) => {
    // A link to a card stays in the demo.
    const [, channelId, messageId] = event.target.closest("a")?.href.match(/discord\.com\/channels\/\d+\/(\d+)(?:\/(\d+))?/) ?? [];
    if (channelId) {
      event.preventDefault();
      if (channelId === channel.value) return timeline.querySelector(`[data-message-id="${messageId}"]`)?.scrollIntoView();
      channel.value = channelId;
      goToChannel();
    }
    // A command's name puts it in the message box.
    if (event.target.matches(".command-mention")) {
      const box = byId("channel-composer-input");
      box.focus();
      box.value = event.target.textContent;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });

  // An answer scrolls into view, even from further up the channel.
  let latest;
  const follow = () => {
    if (!window.simcordPreview.ready) return void setTimeout(follow, 20);
    const last = byId("channel-message-list").lastElementChild;
    if (last === latest || !byId("history-newer").hidden) return;
    latest = last;
    timeline.scrollTop = timeline.scrollHeight;
    // At once, or the next layout puts the old position back.
    timeline.dispatchEvent(new Event("scroll"));
  };
  new MutationObserver(follow).observe(byId("channel-message-list"), { childList: true });

  // A message that pings the viewer is highlighted. A mention that pings nobody leaves it plain.
  const highlight = () => {
    for (const element of timeline.querySelectorAll("[data-message-id]")) {
      const pinged = state.snapshot?.messages[element.dataset.messageId]?.pinged ?? [];
      element.classList.toggle("pings-viewer", pinged.includes(ui.viewer.value));
    }
  };
  new MutationObserver(highlight).observe(byId("channel-message-list"), { childList: true, subtree: true });

  // Enter sends a command that needs no options, instead of adding the first one.
  const send = ({ key, target }) => {
    const untouched = document.querySelector('.command-suggestion:first-child[aria-selected="true"]');
    if (key === "Enter" && target.matches(".command-chip") && untouched) {
      target.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    }
  };
  window.addEventListener("keydown", send, { capture: true });

  // An empty option suggests before anything is typed. Only once, since each answer focuses it anew.
  let asked;
  window.addEventListener("focusin", ({ target }) => {
    const before = asked;
    asked = target.dataset?.controlKey;
    if (asked !== before && target.matches('.command-option-input[role="combobox"]') && !target.value) {
      target.dispatchEvent(new Event("input"));
    }
  });
}
