// Opens the browser's print dialog once the sheet is ready. Plain script, so that old iPads run it too.
(function () {
  var button = document.getElementById("print");
  button.hidden = false;
  document.getElementById("no-dialog").hidden = !navigator.standalone;
  function print() {
    window.print();
  }
  button.onclick = print;
  window.addEventListener("load", function () {
    if (document.fonts) document.fonts.ready.then(print);
    else print();
  });
})();
