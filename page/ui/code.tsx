// CodeMirror, for a file's TOML and for one formula: colours, completion, help and errors.

import { autocompletion, type CompletionContext, startCompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { StreamLanguage, type StreamParser, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import type { Completion, PlacedProblem } from "../messages";
import { isRussian } from "../preferences";
import { say } from "../say";
import { problemsOf } from "../session/host";

const WORD = /[\p{L}\p{N}_]/u;

/** By the look of each word alone. What a word means is for the session to say. */
const formula: StreamParser<unknown> = {
  token(stream) {
    if (stream.match(/^'[^']*'?/)) return "string";
    if (stream.match(/^\d*[dкд](\d+|%|F)[\p{L}\d!]*/u) ?? stream.match(/^\d+(\.\d+)?%?/))
      return "number";
    const keyword =
      /^(if|then|else|and|or|not|let|for|in|where|deal|use|raise|summon)(?![\p{L}\d_])/u;
    if (stream.match(keyword)) return "keyword";
    if (stream.match(/^[\p{L}_][\p{L}\d_.]*/u))
      return stream.peek() === "(" ? "propertyName" : null;
    stream.next();
    return null;
  },
};

const LANGUAGES = { toml: StreamLanguage.define(toml), formula: StreamLanguage.define(formula) };
const fromOutside = Annotation.define<boolean>();

interface CodeProps {
  language: keyof typeof LANGUAGES;
  label: string;
  text: string;
  onType: (text: string) => void;
  /** What could follow the text `before` the cursor's word. */
  complete?: (before: string) => Promise<Completion[]>;
  problems?: PlacedProblem[];
  /** A line to go to, each time that the object changes. */
  goTo?: { line: number } | null;
  example?: string;
  onFocus?: (hasFocus: boolean) => void;
  /** With it, Enter does this and makes no new line. */
  onEnter?: () => void;
}

export function Code(props: CodeProps) {
  const [parent, view, latest] = [
    useRef<HTMLDivElement>(null),
    useRef<EditorView>(null),
    useRef(props),
  ];
  latest.current = props;
  const { language, label, text, problems, goTo } = props;

  useLayoutEffect(() => {
    const made = (view.current = editor(parent.current ?? undefined, () => latest.current));
    return () => made.destroy();
  }, [label, isRussian.value]);

  useLayoutEffect(() => {
    const old = view.current?.state.doc.toString() ?? text;
    if (old === text) return;
    // Only what differs is replaced, so that the cursor and the scroll stay.
    let [from, back] = [0, 0];
    const shorter = Math.min(old.length, text.length);
    while (from < shorter && old[from] === text[from]) from++;
    while (back < shorter - from && old.at(-1 - back) === text.at(-1 - back)) back++;
    const changes = { from, to: old.length - back, insert: text.slice(from, text.length - back) };
    const selection = view.current?.hasFocus ? { anchor: text.length - back } : undefined;
    view.current?.dispatch({
      changes,
      selection,
      scrollIntoView: !!selection,
      annotations: fromOutside.of(true),
    });
  }, [text]);

  useEffect(() => {
    const state = view.current?.state;
    if (state && problems)
      view.current?.dispatch(
        setDiagnostics(
          state,
          problems.flatMap((it) => marked(it, state.doc)),
        ),
      );
  }, [problems]);

  useEffect(() => {
    const doc = view.current?.state.doc;
    if (!goTo || !doc) return;
    const anchor = doc.line(Math.min(goTo.line, doc.lines)).from;
    view.current?.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.current?.focus();
  }, [goTo]);

  return <div ref={parent} class={`code ${language}`} />;
}

function marked({ line, columns, cause, hints }: PlacedProblem, doc: Text): Diagnostic[] {
  if (line === null || line > doc.lines) return [];
  const { from, to } = doc.line(line);
  const [start, end] = [Math.min(from + columns[0], to), Math.min(from + columns[1], to)];
  return [{ from: start, to: end, severity: "error", message: [cause, ...hints].join("\n") }];
}

function editor(parent: Element | undefined, props: () => CodeProps) {
  const { language, label, text, example } = props();
  /** The start of the word at `end`, with what could stand there. Only in quotes has it dots. */
  const options = async (state: EditorState, end: number) => {
    const line = state.doc.lineAt(end);
    const typed = line.text.slice(0, end - line.from);
    const isQuoted = language === "formula" || /^[^"]*("[^"]*"[^"]*)*"[^"]*$/.test(typed);
    const word =
      (isQuoted ? /\p{L}[\p{L}\d_.]*(-\p{L}*)?$/u : /[\p{L}\d_-]*$/u).exec(typed)?.[0] ?? "";
    const from = end - word.length;
    const all = await props()
      .complete?.(state.sliceDoc(0, from))
      .catch((error: unknown) => void problemsOf(error));
    return { from, word, all: all ?? [] };
  };
  const complete = async ({ state, pos, explicit }: CompletionContext) => {
    const letter = state.sliceDoc(pos - 1, pos);
    if (!explicit && !WORD.test(letter) && letter !== ".") return null;
    const { from, word, all } = await options(state, pos);
    if (!explicit && !word && letter !== ".") return null;
    const each = ({ word, typed, label, about }: Completion) => ({
      label: word,
      apply: typed,
      detail: label.toLowerCase() === word ? undefined : label,
      info: about || undefined,
    });
    return { from, options: all.map(each), validFor: /^[\p{L}\d_]*$/u };
  };
  const help = hoverTooltip(async ({ state }, at) => {
    const end = state.wordAt(at)?.to;
    if (end === undefined) return null;
    const { from, word, all } = await options(state, end);
    const found = all.find((option) => option.word === word);
    const dom = document.createElement("p");
    dom.textContent = [found?.label, found?.about].filter(Boolean).join(": ");
    return dom.textContent ? { pos: from, end, above: true, create: () => ({ dom }) } : null;
  });
  const enter = () => {
    props().onEnter?.();
    return !!props().onEnter;
  };
  return new EditorView({
    parent,
    doc: text,
    extensions: [
      LANGUAGES[language],
      syntaxHighlighting(classHighlighter),
      language === "toml" ? lineNumbers() : [],
      EditorView.lineWrapping,
      example ? placeholder(example) : [],
      autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
      help,
      keymap.of([{ key: "Enter", run: enter }, ...defaultKeymap]),
      EditorState.phrases.of({ Completions: say("Completions") }),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.domEventHandlers({
        // An empty box shows what it could hold.
        click: (_, view) => void (view.state.doc.length === 0 && startCompletion(view)),
        focus: () => props().onFocus?.(true),
        blur: () => props().onFocus?.(false),
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((it) => it.annotation(fromOutside)))
          props().onType(state.doc.toString());
      }),
    ],
  });
}
