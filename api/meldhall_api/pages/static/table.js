// Sending a move until it is answered, and playing by keyboard. site.js keeps the table live.
"use strict";

const table = document.getElementById("table");
// The turns whose moves are on their way. The next turn can show before the last one's answer comes.
const sending = new Set();

table.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.id !== "move") return;
  event.preventDefault();
  const turn = form.elements.turn.value;
  if (sending.has(turn) || table.dataset.moved === turn) return;
  const move = new URLSearchParams(new FormData(form));
  move.set("move", pressed.value);
  // The button is about to go. From here, Tab leads to the next turn's first choice.
  document.getElementById("news").focus({ preventScroll: true });
  pressed.classList.add("sent");

  sending.add(turn);
  // A move names its turn, so one that did arrive is not made twice.
  const request = [form.action, { method: "POST", body: move, redirect: "manual" }];
  const { page } = await untilAnswered(() => request, "Your move will be sent as soon as it can be.");
  sending.delete(turn);
  const refusals = page.querySelectorAll(".message.refused");
  document.getElementById("messages").replaceChildren(...refusals);
  refusals[0]?.focus();
  // Until the next refresh takes this away, a second tap would be a move out of turn.
  table.dataset.moved = turn;
  table.dispatchEvent(new Event("refresh"));
});

function countChosen() {
  const count = document.getElementById("chosen");
  if (!count) return;
  const chosen = table.querySelectorAll("#hand :checked").length;
  count.textContent = `${chosen} of ${count.dataset.wanted} chosen`;
  document.getElementById("give").disabled = chosen !== Number(count.dataset.wanted);
}
countChosen();
table.addEventListener("change", countChosen);
document.addEventListener("htmx:afterSwap", countChosen);

table.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || !event.target.closest("#hand, #news")) return;
  const choices = [...table.querySelectorAll("#hand :is(button, input)")];
  const from = choices.indexOf(event.target);
  const to = from < 0 ? Math.min(step, 0) : from + step;
  choices[(to + choices.length) % choices.length]?.focus();
  event.preventDefault();
});
