// Stepping through a hand. The page holds every step, and says in which steps each part is seen.
"use strict";

function stepThrough(replay) {
  const parts = replay.querySelectorAll("[data-first]");
  const stops = replay.dataset.stops.split(" ").map(Number);
  const share = document.getElementById("share");
  const copy = document.getElementById("copy");
  const last = stops[stops.length - 1];
  let now = Number(replay.dataset.now);
  let settling;

  const moves = {
    "back": () => Math.max(now - 1, 0),
    "on": () => Math.min(now + 1, last),
    "trick-back": () => stops.filter((stop) => stop < now).pop() ?? 0,
    "trick-on": () => stops.find((stop) => stop > now) ?? last,
  };

  function show(step) {
    now = step;
    for (const part of parts) part.hidden = now < part.dataset.first || now > part.dataset.last;
    for (const link of document.querySelectorAll(".tricks td [data-step]")) {
      link.ariaCurrent = Number(link.dataset.step) === now ? "step" : null;
    }
    const solved = document.getElementById("review") ? ["solve=yes"] : [];
    const query = [...solved, ...(now ? [`step=${now}#replay`] : [])].join("&");
    const ending = query && `?${query}`;
    share.value = share.value.split("?")[0] + ending;
    copy.textContent = "Copy the link";
    // Safari refuses to change the address as often as a held key repeats.
    clearTimeout(settling);
    settling = setTimeout(() => history.replaceState(null, "", location.pathname + ending), 300);
  }

  document.addEventListener("click", (event) => {
    const { move, step } = event.target.closest("[data-move], [data-step]")?.dataset ?? {};
    if (!(move || step) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(move ? moves[move]() : Number(step));
    if (move) return;
    replay.focus({ preventScroll: true });
    replay.scrollIntoView();
  });

  document.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: "back", ArrowRight: "on" }[event.key];
    if (!way || event.altKey || event.ctrlKey || event.metaKey || event.target === share) return;
    // A table that is too wide for the screen needs the arrows for itself.
    if (event.target.matches(".scrolls") && event.target.scrollWidth > event.target.clientWidth) return;
    event.preventDefault();
    show(moves[event.shiftKey ? `trick-${way}` : way]());
    replay.scrollIntoView({ block: "nearest" });
  });

  copy.hidden = false;
  copy.addEventListener("click", () => {
    share.select();
    // Over a hall's plain HTTP there is no navigator.clipboard.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
}
document.querySelectorAll("#replay").forEach(stepThrough);

// The line of a typed record that was refused is selected, ready to be mended.
for (const box of document.querySelectorAll("textarea[data-bad-line]")) {
  const lines = box.value.split("\n");
  const above = lines.slice(0, box.dataset.badLine - 1);
  const start = above.reduce((sum, line) => sum + line.length + 1, 0);
  box.setSelectionRange(start, start + (lines[above.length] ?? "").length);
  box.scrollTop = (box.scrollHeight * (above.length - 2)) / lines.length;
}
