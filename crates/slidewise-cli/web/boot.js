// A classic script, for what cannot wait for the app: the chosen theme, and trying again if the app does not arrive.

try {
  const { version, value } = JSON.parse(localStorage.getItem("slidewise.theme") ?? "{}");
  if (version === 1) document.documentElement.dataset.theme = value;
} catch {
  // Without storage, the system's theme stands.
}

/** @param {Event} event */
async function retry({ target }) {
  const message = document.querySelector("#loading p");
  if (!(target instanceof HTMLScriptElement) || !message) return;
  message.textContent = "The app could not be loaded. Your work is kept, and it keeps trying.";
  // A reload while the server is away would end on the browser's own error page.
  do await new Promise((resolve) => setTimeout(resolve, 1000));
  while (!(await fetch(target.src, { cache: "no-store" }).catch(() => undefined))?.ok);
  location.reload();
}

addEventListener("error", retry, true);
