// Runs before the page is drawn, in any browser. The modules need Safari 15 or its peers, which
// is also where aspect-ratio arrived; anything older is left with the plain forms.
if (window.CSS && CSS.supports("aspect-ratio", "1")) document.documentElement.className += " capable";

// A finger can be quicker than the modules. drafts.js takes up what is marked, and would otherwise put it back.
window.addEventListener("input", function (event) {
  /** @type {Element} */ (event.target).setAttribute("data-typed", "");
});

// What only the browser knows. A Home Screen app has no way back from a PDF, and a hosted club needs its own date.
(function () {
  function tell(name, value) {
    document.cookie = name + "=" + value + "; path=/; max-age=31536000; samesite=lax";
  }
  tell("web-app", navigator.standalone || matchMedia("(display-mode: standalone)").matches ? "yes" : "no");
  if (window.Intl) tell("time-zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
})();
