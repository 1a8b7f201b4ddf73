import { type Completion, type CompletionSource, snippet } from '@codemirror/autocomplete';
import { json, jsonLanguage } from '@codemirror/lang-json';
import { foldGutter } from '@codemirror/language';
import type { EditorState } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import {
  type CompletionItem,
  CompletionItemKind,
  getLanguageService,
  type JSONSchema,
  TextDocument,
} from 'vscode-json-languageservice';
import { CONFIG_SCHEMA } from '../form/shape.ts';

const URI = 'tarn:pipeline.json';

// With no way to request a schema, the service cannot follow a `$schema` in the text to the network.
const service = getLanguageService({});
// It resolves references by writing into the schema, so it gets a copy of the one that forms read.
const { $schema: _dialect, ...schema } = structuredClone(CONFIG_SCHEMA);
service.configure({ schemas: [{ uri: 'tarn:schema', fileMatch: ['*'], schema: schema as JSONSchema }] });

function open(state: EditorState, offset: number) {
  const document = TextDocument.create(URI, 'json', 0, state.doc.toString());
  return { document, position: document.positionAt(offset), tree: service.parseJSONDocument(document) };
}

/** The service writes tab stops as `$1`, and CodeMirror as `${1}`. */
const toTemplate = (text: string) => text.replace(/\$(\d+)/g, '${$1}');

function toCompletion(item: CompletionItem, document: TextDocument): Completion[] {
  const { textEdit, documentation } = item;
  if (!textEdit || !('range' in textEdit)) return [];
  const [start, end] = [document.offsetAt(textEdit.range.start), document.offsetAt(textEdit.range.end)];
  const insert = snippet(toTemplate(textEdit.newText));
  return [
    {
      label: item.label.replaceAll('"', ''),
      type: item.kind === CompletionItemKind.Property ? 'property' : 'constant',
      info: (typeof documentation === 'string' ? documentation : documentation?.value) || undefined,
      apply: (view, completion) => insert(view, completion, start, end),
    },
  ];
}

const complete: CompletionSource = async (context) => {
  if (!context.explicit && !context.matchBefore(/(?:^|[\s{[,:])"?\w+|(?:^|[\s{[,:])"/)) return null;
  const { document, position, tree } = open(context.state, context.pos);
  const list = await service.doComplete(document, position, tree);
  return {
    from: context.matchBefore(/\w*/)!.from,
    options: (list?.items ?? []).flatMap((item) => toCompletion(item, document)),
  };
};

const help = hoverTooltip(async ({ state }, offset) => {
  const { document, position, tree } = open(state, offset);
  const hover = await service.doHover(document, position, tree);
  const markdown = [hover?.contents].flat().filter((part) => typeof part === 'string');
  const text = markdown.join('\n').replace(/\\(.)/g, '$1').replaceAll('&nbsp;', ' ');
  if (!text || !hover?.range) return null;
  const dom = Object.assign(window.document.createElement('div'), {
    className: 'cm-help',
    textContent: text,
  });
  return {
    pos: document.offsetAt(hover.range.start),
    end: document.offsetAt(hover.range.end),
    above: true,
    create: () => ({ dom }),
  };
});

/** JSON with the completion and help that the config's schema gives. */
export const configLanguage = [json(), foldGutter(), jsonLanguage.data.of({ autocomplete: complete }), help];
