// The button #copy copies the text of the box #to-copy.
"use strict";

document.getElementById("copy")?.addEventListener("click", () => {
  document.getElementById("to-copy").select();
  // Over a hall's plain HTTP there is no `navigator.clipboard`.
  const copied = document.execCommand("copy");
  document.getElementById("copied").textContent = copied ? "Copied." : "Copy what is selected.";
});
