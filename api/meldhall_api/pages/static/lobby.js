// Copying the invitation.
"use strict";

document.getElementById("copy")?.addEventListener("click", () => {
  document.getElementById("link").select();
  // Over a hall's plain HTTP there is no `navigator.clipboard`.
  const copied = document.execCommand("copy");
  document.getElementById("copied").textContent = copied ? "Copied." : "Copy the selected link.";
});
