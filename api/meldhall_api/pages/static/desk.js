// The director's desk: scores from the keyboard, and the form for a new tournament.
"use strict";

const boxesIn = (part) => [...part.querySelectorAll("[data-score]")];
const saveButton = (box) => box.form.querySelector("button:not([type=button])");
const isBlank = (game) => boxesIn(game).every((box) => !box.value.trim());

// Not `autofocus`, to which htmx would send the cursor back at each refresh.
// What was put back from a draft is not selected, or the next key would wipe it.
const first = document.querySelector("[data-first]");
if (first && !("touched" in first.dataset)) {
  first.focus();
  first.select();
}

document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (!box.matches("[data-score]") || event.isComposing) return;
  if (!["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
  event.preventDefault();
  const enter = event.key === "Enter";
  if (enter && (event.ctrlKey || event.metaKey)) return saveButton(box).click();
  const game = box.closest(".game"), boxes = boxesIn(box.form);
  const back = event.key === "ArrowUp" || (enter && event.shiftKey);
  const from = enter && !back && isBlank(game) ? boxesIn(game).pop() : box;
  const next = boxes[boxes.indexOf(from) + (back ? -1 : 1)];
  (next ?? (back ? box : saveButton(box))).focus();
  next?.select();
});

// A table leaves the list when its score comes in, even from under the cursor.
new MutationObserver((changes) => {
  const removed = changes.flatMap((change) => [...change.removedNodes]);
  const games = removed.flatMap((node) => node.matches?.(".game") ? node : [...(node.querySelectorAll?.(".game") ?? [])]);
  for (const game of new Set(games)) {
    if (game.isConnected || isBlank(game) || "sending" in document.body.dataset) continue;
    const figures = boxesIn(game).map((box) => box.value).filter(Boolean).join(" and ");
    const warning = warningOf(`${game.getAttribute("aria-label")} changed while you were typing, so what you typed (${figures}) was not saved. Check it under Results.`);
    document.getElementById("messages").append(warning);
    if (document.activeElement === document.body) warning.focus();
  }
}).observe(document.getElementById("main"), { childList: true, subtree: true });

// On a phone the tabs scroll sideways.
for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  tab.parentElement.scrollLeft = tab.offsetLeft + tab.offsetWidth - tab.parentElement.clientWidth;
}

// Entering them all would take a mended name as it was first typed.
document.addEventListener("input", ({ target }) => {
  if (target.closest(".request")) document.querySelector("#all-requests button").disabled = true;
});

const tickList = document.getElementById("here");

function countTicks() {
  document.getElementById("ticks").textContent = tickList.querySelectorAll(":checked").length;
}

if (tickList) {
  tickList.addEventListener("change", countTicks);
  addEventListener("pageshow", countTicks);
}

const terms = document.getElementById("terms");

function fitTerms() {
  for (const part of terms.querySelectorAll("[data-when]")) {
    const [field, ...answers] = part.dataset.when.split(" ");
    part.hidden = !answers.includes(terms.elements[field].value);
    for (const control of part.querySelectorAll("input, select")) control.disabled = part.hidden;
  }
  const preset = terms.elements.preset.value || "standard";
  document.getElementById("read-rules").search = `rules=${encodeURIComponent(preset)}`;
  for (const field of terms.querySelectorAll("[data-usual]")) {
    const usual = JSON.parse(field.dataset.usual)[preset];
    if (field.options) field.options[0].text = `${usual} (as it is)`;
    else field.placeholder = usual;
  }
}

if (terms) {
  terms.addEventListener("change", fitTerms);
  // Saved rules say how long a game is, and presets leave that to the night.
  terms.addEventListener("change", ({ target }) => {
    const hands = JSON.parse(document.getElementById("read-rules").dataset.savedHands)[target.value];
    if (target.name === "preset" && hands !== undefined) terms.elements.hands.value = hands;
  });
  addEventListener("pageshow", fitTerms);
  fitTerms();
}
