// Runs before the page is drawn, in any browser. The modules need Safari 15 or its peers, which
// is also where aspect-ratio arrived; anything older is left with the plain forms.
if (window.CSS && CSS.supports("aspect-ratio", "1")) document.documentElement.className += " capable";
