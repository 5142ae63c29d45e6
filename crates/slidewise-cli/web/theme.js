// A classic script, so that a chosen theme is in place before the first paint.

try {
  const { version, value } = JSON.parse(localStorage.getItem("slidewise.theme") ?? "{}");
  if (version === 1) document.documentElement.dataset.theme = value;
} catch {
  // Without storage, the system's theme stands.
}
