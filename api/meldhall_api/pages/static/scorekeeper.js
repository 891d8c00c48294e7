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

  // The box that waits for the count. Closing the counter calls that off.
  let adding;
  document.getElementById("close-counter").addEventListener("click", () => {
    adding = null;
    showCounter(false);
  });

  dialog.addEventListener("click", ({ target }) => {
    const box = document.getElementById("hand").elements[target.dataset.addTo];
    if (!box) return;
    adding = box;
    afterCounting(() => {
      if (adding !== box) return;
      adding = null;
      box.value = (Number(box.value.replace(/[, ]/g, "")) || 0) + Number(counter.dataset.total);
      box.dispatchEvent(new Event("input", { bubbles: true }));
      count(["clear", "yes"]);
      showCounter(false);
    });
  });
}
