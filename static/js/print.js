// Opens the browser's print dialog once the sheet is ready. Plain script, so that old iPads run it too.
(function () {
  var button = document.getElementById("print");
  button.hidden = false;
  // An iPad's Home Screen app may have no print dialog. Its share sheet can print a file.
  var share = document.getElementById("share");
  share.hidden = !(navigator.standalone && navigator.share);
  share.onclick = function () {
    var page = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
    var styles = "";
    for (var part of page.querySelectorAll("link, script, nav")) part.remove();
    for (var sheet of document.styleSheets) for (var rule of sheet.cssRules) styles += rule.cssText;
    var whole = "<!doctype html>" + page.outerHTML.replace("</head>", "<style>" + styles + "</style></head>");
    var name = document.title.replace(/[\\/:]/g, " ") + ".html";
    navigator.share({ files: [new File([whole], name, { type: "text/html" })] }).catch(function () {});
  };
  function print() {
    window.print();
  }
  button.onclick = print;
  window.addEventListener("load", function () {
    if (document.fonts) document.fonts.ready.then(print);
    else print();
  });
})();
