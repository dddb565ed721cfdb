// Many a TV's browser is too old for the modules, so there the display loads itself again.

if (!/\bcapable\b/.test(document.documentElement.className)) {
  setTimeout(
    function () {
      location.reload();
    },
    1000 * Number(document.querySelector("script[data-seconds]").getAttribute("data-seconds")),
  );
}
