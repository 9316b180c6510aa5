
// Added to simcord's script: the channel's name is a switcher, and a reload keeps a tab's place.
{
  const picker = Object.assign(document.createElement("select"), { id: "channel-picker" });
  picker.setAttribute("aria-label", "Channel");
  ui.channelName.after(picker);
  picker.addEventListener("change", () => {
    dispatch("viewer", { viewer_id: state.viewerId, channel_id: picker.value });
  });

  // The key is this run's secret, as the ids of an earlier run on the same port mean nothing.
  const update = workbench.update;
  workbench.update = (snapshot, ...rest) => {
    const { channels, channelId, viewerId } = snapshot;
    if (!picker.length) picker.append(...channels.map(({ id, name }) => new Option(name, id)));
    picker.value = channelId;
    sessionStorage.setItem(hash, JSON.stringify({ viewer_id: viewerId, target_id: channelId }));
    update(snapshot, ...rest);
  };
  const send = window.fetch;
  window.fetch = (path, options) => {
    const place = path === "/api/pages" && sessionStorage.getItem(hash);
    return send(path, place ? { ...options, body: place } : options);
  };
}

// One tap runs /blackjack as the viewer.
{
  const play = Object.assign(document.createElement("button"), {
    id: "play", className: "button-style-3", textContent: "Play blackjack",
  });
  document.querySelector(".channel-header").append(play);
  play.addEventListener("click", async () => {
    play.disabled = true;
    try {
      const { entries } = await request("/api/commands");
      const { commandId, path, schemaFingerprint } =
        entries.find(({ invocation }) => invocation === "blackjack");
      // simcord drops an action while another is under way, as one is when the page opens.
      while (actions.admissionBlocked() && !state.closed) await nextFrames();
      dispatch("run_command", {
        command_id: commandId, path, schema_fingerprint: schemaFingerprint, options: {},
      });
    } finally {
      play.disabled = false;
    }
  });
}
