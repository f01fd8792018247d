/** What a Node reports, which must stay text. */
export const MARKUP = `<img src="/stray" onerror="document.title='hit'"><b id="stray">PLEG</b>`;
