// Paper has no buttons, so what waits behind one is laid out before it is printed.

/** Lays out all results, and lengthens the lists of problems and the tables. */
export function unfoldForPrint() {
  for (const article of document.querySelectorAll("#result article:empty")) article.dispatchEvent(new Event("needed"));
  for (const more of document.querySelectorAll("#result :is(.panel, td[colspan]) > .more")) more.dispatchEvent(new Event("click"));
}
