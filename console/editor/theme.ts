import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Every colour is one of the style sheet's, so light and dark follow the page.

const FRAME = EditorView.theme({
  "&": { maxHeight: "70vh", border: "1px solid var(--edge)", borderRadius: "6px", background: "var(--well)" },
  "&.cm-focused": { outline: "2px solid var(--accent)" },
  ".cm-scroller": { font: "0.88rem / 1.5 var(--mono)", borderRadius: "6px" },
  ".cm-content, .cm-gutter": { minHeight: "24rem" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { color: "var(--muted)", background: "var(--card)", borderColor: "var(--line)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "color-mix(in srgb, var(--muted) 12%, transparent)" },
  ".cm-tooltip": {
    maxWidth: "min(28rem, 90vw)",
    color: "var(--text)",
    background: "var(--card)",
    borderColor: "var(--edge)",
  },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { color: "var(--card)", background: "var(--accent)" },
});

const SYNTAX = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--accent)" },
  { tag: [tags.comment, tags.meta, tags.punctuation], color: "var(--muted)" },
]);

export const THEME: Extension = [FRAME, syntaxHighlighting(SYNTAX)];
