import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const highlight = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: 'var(--code-keyword)' },
  {
    tag: [tags.function(tags.variableName), tags.standard(tags.name), tags.typeName],
    color: 'var(--accent)',
  },
  { tag: tags.string, color: 'var(--success)' },
  { tag: tags.number, color: 'var(--warning)' },
  { tag: [tags.comment, tags.punctuation, tags.operator], color: 'var(--text-muted)' },
]);

const tint = (token: string, percent: number) => `color-mix(in srgb, var(${token}) ${percent}%, transparent)`;

const look = EditorView.theme({
  '&': { flex: '1', minWidth: '0', minHeight: '0', fontSize: 'var(--text-sm)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '20px' },
  '.cm-content': { padding: 'var(--code-padding, 8px) 0', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 var(--space-2)' },
  '.cm-placeholder': { color: 'var(--text-muted)' },
  '.cm-gutters': { border: 'none', background: 'var(--bg)', color: 'var(--text-muted)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '40px' },
  '.cm-activeLine': { background: 'var(--bg-hover)' },
  '&.cm-focused .cm-matchingBracket': { background: 'var(--bg-active)' },
  '.cm-foldPlaceholder': { border: 'none', background: 'var(--bg-active)', color: 'var(--text)' },
  '.cm-lintRange-error': {
    background: 'var(--danger-soft)',
    textDecoration: 'underline wavy var(--danger) 1px',
    textUnderlineOffset: '3px',
  },
  '.cm-tooltip': {
    border: 'none',
    borderRadius: 'var(--radius)',
    background: 'var(--bg-raised)',
    boxShadow: 'var(--shadow-lg)',
    fontFamily: 'var(--font)',
  },
  '.cm-tooltip-section:not(:first-child)': { borderTop: '1px solid var(--border)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': { padding: 'var(--space-1)', fontFamily: 'var(--font-mono)' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '4px var(--space-2)', borderRadius: '4px' },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
    background: 'var(--bg-active)',
    color: 'inherit',
  },
  '.cm-completionMatchedText': { color: 'var(--accent)', fontWeight: '600', textDecoration: 'none' },
  '.cm-completionDetail': { color: 'var(--text-muted)', fontStyle: 'normal' },
  '.cm-help, .cm-diagnostic, .cm-tooltip.cm-completionInfo': {
    maxWidth: '420px',
    padding: '6px var(--space-2)',
  },
  '.cm-diagnostic-error': { border: 'none', color: 'var(--danger)' },
  '&.cm-merge-b .cm-changedLine': { background: 'var(--success-soft)' },
  '&.cm-merge-b .cm-changedText': { background: tint('--success', 12) },
  '.cm-deletedChunk': { padding: '0 var(--space-2)', background: 'var(--danger-soft)' },
  '&.cm-merge-b .cm-deletedChunk .cm-deletedText': { background: tint('--danger', 12) },
  '&.cm-editor .cm-collapsedLines:before, &.cm-editor .cm-collapsedLines:after': { content: 'none' },
  '&.cm-editor .cm-collapsedLines': { background: 'var(--bg-subtle)', color: 'var(--text-muted)' },
});

/** Every colour is a token, so one theme serves light and dark. */
export const codeTheme = [look, syntaxHighlighting(highlight)];
