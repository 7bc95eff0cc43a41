// Light or dark: the system's choice until the user makes their own.

export function followTheme(button) {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  root.style.colorScheme = localStorage.getItem("theme") ?? "";
  button.addEventListener("click", () => {
    const usual = system.matches ? "dark" : "light";
    const next = (root.style.colorScheme || usual) === "dark" ? "light" : "dark";
    root.style.colorScheme = next === usual ? "" : next;
    localStorage.setItem("theme", root.style.colorScheme);
  });
}
