// Runs in any browser, so that one which is too old is told at once. DecompressionStream came with Safari 16.4.
if (window.DecompressionStream && window.WebAssembly && window.indexedDB && navigator.serviceWorker) {
  var shell = document.createElement("script");
  shell.type = "module";
  shell.src = "shell.js";
  document.body.appendChild(shell);
} else {
  document.querySelector("[data-panel=too-old]").hidden = false;
}
