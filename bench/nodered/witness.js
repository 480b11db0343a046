// Notes whether the first element that a step presses or types in is the one that it means.
// The notes are in sessionStorage, since logging in reloads the page.
for (const type of ["pointerdown", "input"]) {
  addEventListener(
    type,
    ({ target }) => {
      const meant = sessionStorage.getItem("meant");
      if (meant && target instanceof Element && !sessionStorage.getItem("touched")) {
        sessionStorage.setItem("touched", target.closest(meant) ? "right" : "wrong");
      }
    },
    true,
  );
}
