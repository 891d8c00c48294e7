// The server stops for a restore. This asks until it is back, and then shows how that went.
"use strict";

(async function waitForTheServer() {
  if (!document.getElementById("waiting")) return;
  const outcome = "/admin/restoring";
  try {
    const reply = await fetch(outcome);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (reply.status < 500 && !page.getElementById("waiting")) return location.replace(outcome);
  } catch {
    // It is not back yet.
  }
  setTimeout(waitForTheServer, 500);
})();
