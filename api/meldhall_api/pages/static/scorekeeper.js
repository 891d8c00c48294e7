// The meld counter beside a hand's form. Partners are counted one at a time, so it adds.
"use strict";

{
  const dialog = document.getElementById("counting");
  const opener = document.getElementById("open-counter");

  // It takes the form's place. Safari has <dialog> only from 15.4.
  function showCounter(shown) {
    dialog.hidden = !shown;
    document.getElementById("writing").hidden = shown;
    (shown ? dialog : opener).focus();
  }
  opener.hidden = false;
  opener.addEventListener("click", () => showCounter(true));
  document.getElementById("close-counter").addEventListener("click", () => showCounter(false));

  // A tap that is still on its way has to be counted first.
  const settled = async () => { while (dialog.querySelector(".htmx-request")) await pause(50); };

  dialog.addEventListener("click", async ({ target }) => {
    const field = document.getElementById("hand").elements[target.dataset.addTo];
    if (!field) return;
    await settled();
    if (dialog.hidden) return;
    const total = Number(document.getElementById("counter").dataset.total);
    field.value = (Number(field.value.replace(/[, ]/g, "")) || 0) + total;
    document.getElementById("clear").click();
    showCounter(false);
  });
}
