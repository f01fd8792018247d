import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from "react";
import { schemaCompletion } from "./completion.ts";
import type { JsonSchema } from "./schema.ts";
import { THEME } from "./theme.ts";

export interface Mark {
  line: number;
  severity: "error" | "warning";
  message: string;
}

export interface EditorHandle {
  goToLine: (line: number) => void;
  /** Can be undone, like any edit. */
  replaceAll: (text: string) => void;
}

interface Props {
  /** Read once. From then on the editor holds the text. */
  initialText: string;
  onChange: (text: string) => void;
  /** Null while they are for an older text. The last ones then move with the edits. */
  marks: Mark[] | null;
  schema: JsonSchema | null;
  ref: Ref<EditorHandle>;
}

function lineOf(text: Text, line: number): ReturnType<Text["line"]> {
  return text.line(Math.min(Math.max(line, 1), text.lines));
}

function diagnosticOf(text: Text, { line, severity, message }: Mark): Diagnostic {
  const { from, to, text: written } = lineOf(text, line);
  return { from: from + Math.max(written.search(/\S/), 0), to, severity, message };
}

/** Left to type over a selection itself, Chromium carries its colours over in an inline style, which our policy forbids. */
const TYPING_OVER = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

export function YamlEditor({ initialText, onChange, marks, schema, ref }: Props): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const latest = useEffectEvent(() => ({ initialText, schema }));

  useEffect(() => {
    // In a shadow root CodeMirror adopts style sheets. Elsewhere it adds style elements, which our policy forbids.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    const editor = new EditorView({
      parent: root,
      root,
      doc: latest().initialText,
      extensions: [
        lineNumbers(),
        lintGutter(),
        highlightActiveLine(),
        highlightSpecialChars(),
        history(),
        yaml(),
        autocompletion({ override: [schemaCompletion(() => latest().schema)], icons: false }),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": "YAML" }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
        TYPING_OVER,
        THEME,
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  const marked = marks && JSON.stringify(marks);
  useEffect(() => {
    const editor = view.current;
    if (!editor || marked === null) return;
    const diagnostics = (JSON.parse(marked) as Mark[]).map((mark) => diagnosticOf(editor.state.doc, mark));
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [marked]);

  useImperativeHandle(ref, () => ({
    goToLine(line): void {
      const editor = view.current;
      editor?.dispatch({ selection: { anchor: lineOf(editor.state.doc, line).to }, scrollIntoView: true });
      editor?.focus();
    },
    replaceAll: (insert) => view.current?.dispatch({ changes: { from: 0, to: view.current.state.doc.length, insert } }),
  }));

  return <div ref={host} />;
}
