import { describe, expect, test } from 'vitest';
import {
  draftOf,
  edit,
  receive,
  redo,
  settleClash,
  undo,
} from '../../src/renderer/features/editor/draft/draft.ts';
import { summarise } from '../../src/renderer/features/editor/inspector/step-summary.ts';
import { locator } from '../../src/renderer/features/editor/json/problem-span.ts';
import {
  parsePastedRules,
  parsePatterns,
  printPatterns,
} from '../../src/renderer/features/editor/lookup/rule-text.ts';
import { lineageOf } from '../../src/renderer/features/editor/model/lineage.ts';
import {
  addColumn,
  removeColumn,
  renameColumn,
} from '../../src/renderer/features/editor/model/mapping-columns.ts';
import { addNode } from '../../src/renderer/features/editor/model/new-node.ts';
import { readOutline } from '../../src/renderer/features/editor/model/outline.ts';
import { renameNode } from '../../src/renderer/features/editor/model/rename.ts';
import { loadPipeline } from '../../src/main/engine/lake/pipelines.ts';
import { temporaryFolder } from '../support/folder.ts';
import { SHOP } from './shop.ts';

const problemsOf = (config) => loadPipeline(temporaryFolder(), 'shop', JSON.stringify(config)).problems;

describe('the lineage', () => {
  test('joins every node to what it reads and writes, undeclared tables included', () => {
    const config = {
      ...SHOP,
      imports: [{ id: 'rates', connector: { config: { table: 'bank.rates' } }, targetStore: 'rates' }],
    };
    expect(lineageOf(config, 'shop').edges.map(({ from, to }) => `${from} > ${to}`)).toEqual([
      'bank.rates > rates',
      'rates > table:rates',
      'raw > clean',
      'clean > orders',
      'kinds > clean',
      'orders > big',
      'big > big_orders',
    ]);
  });
});

describe('changing a config', () => {
  test.each([
    ['/source_containers/0', '/mappings/0/source_container_id'],
    ['/lookup_mappings/0', '/mappings/0/columns/2/expr/lookup_id'],
    ['/analytic_tables/0', '/promotions/0/source_table'],
  ])('a new id for %s reaches %s', (node, reference) => {
    const renamed = renameNode(SHOP, 'shop', node, 'other');
    expect(
      reference
        .split('/')
        .slice(1)
        .reduce((value, key) => value[key], renamed),
    ).toBe('other');
    expect(problemsOf(renamed)).toEqual([]);
  });

  test("a lookup's child is renamed in formulas, and a longer name is left alone", () => {
    const uses = (...ids) => [{ columns: ids.map((lookup_id) => ({ expr: { lookup_id } })) }];
    const config = {
      lookup_mappings: [{ id: 'a', children: [{ id: 'b' }] }],
      mappings: uses('a', 'a.b', 'a.b.c', 'a.bc'),
    };
    expect(renameNode(config, 'shop', '/lookup_mappings/0/children/0', 'x').mappings).toEqual(
      uses('a', 'a.x', 'a.x.c', 'a.bc'),
    );
  });

  test('a renamed node keeps its place in the graph', () => {
    const placed = { ...SHOP, layout: { raw: { x: 1, y: 2 } } };
    expect(renameNode(placed, 'shop', '/source_containers/0', 'files').layout).toEqual({
      files: { x: 1, y: 2 },
    });
  });

  test('a column changes in the table, its keys, `where` and every mapping that writes it', () => {
    const [mapping] = SHOP.mappings;
    const where = { kind: 'ne', left: { kind: 'col', name: 'Item' }, right: { kind: 'str', value: 'item' } };
    const config = {
      ...SHOP,
      mappings: [mapping, { ...mapping, id: 'second', where }],
      analytic_tables: [{ ...SHOP.analytic_tables[0], dedup_keys: ['item', 'kind'] }],
    };
    const renamed = renameColumn(config, '/mappings/0', 'item', 'product');
    expect(renamed.mappings[1].where).toEqual({ ...where, left: { kind: 'col', name: 'product' } });
    const added = addColumn(renamed, '/mappings/0', { name: 'line', type: 'int64' }, { kind: 'source_line' });
    expect(added.mappings[1].columns.at(-1)).toEqual({ name: 'line', expr: { kind: 'null' } });
    const removed = removeColumn(added, '/mappings/0', 'kind');
    expect(removed.analytic_tables[0].dedup_keys).toEqual(['product']);
    expect(problemsOf(removed)).toEqual([]);
  });

  test.each(['source', 'lookup', 'mapping', 'promotion', 'table'])(
    'a new %s is valid as it starts',
    (kind) => {
      const added = addNode(SHOP, kind, { slug: 'shop', columns: SHOP.source_containers[0].schema });
      expect(lineageOf(added, 'shop').nodes.map(({ id }) => id)).toContain(`new_${kind}`);
      expect(problemsOf(added)).toEqual([]);
    },
  );

  test('forms take an unfinished config, but not one of the wrong shape', () => {
    expect(readOutline('{"mappings": [{"wher": 1}], /* soon */}')).toEqual({ mappings: [{ wher: 1 }] });
    for (const text of ['{', '[]', '{"mappings": {}}', '{"mappings": [null]}', '{"imports": [{"id": 3}]}']) {
      expect(readOutline(text)).toBeUndefined();
    }
  });

  test('a step reads as a phrase once it has all that the phrase names', () => {
    const step = { type: 'join', target_dataset: 'shops', source_column: 'shop' };
    expect(summarise(step)).toBe('shops · shop');
    expect(summarise({ ...step, target_column: 'code' })).toBe('shops on shop = code');
  });

  test('a dedup step says which row survives', () => {
    const step = { type: 'deduplicate', columns: ['id'], strategy: 'keep_last', order_by: ['at'] };
    expect(summarise(step)).toContain('the largest at');
    expect(summarise({ ...step, order_desc: true })).toContain('the smallest at');
  });
});

describe('the draft', () => {
  const file = (text) => ({ text, revision: text, problems: [] });
  const start = draftOf(file('{"a": 1, "b": 1}'));
  const mine = edit(start, '{"a": 2, "b": 1}');

  test('a burst of keys in one field is one step of undo', () => {
    const keys = [
      ['x', 'name', 0],
      ['xy', 'name', 200],
      ['xyz', 'name', 5000],
      ['xyz!', 'id', 5100],
    ];
    const typed = keys.reduce((draft, [text, field, at]) => edit(draft, text, { field, at }), start);
    expect(typed.past).toEqual([start.text, 'xy', 'xyz']);
    expect(redo(undo(undo(typed))).text).toBe('xyz');
  });

  test('an outside edit elsewhere joins the unsaved ones, and cannot be undone by mistake', () => {
    const merged = receive(mine, file('{"a": 1, "b": 3}'));
    expect(undo(merged).text).toBe('{"a": 2, "b": 3}');
    expect(merged.saved.revision).toBe('{"a": 1, "b": 3}');
  });

  test('an outside edit of the same place waits for a choice, and neither side is lost', () => {
    const theirs = file('{"a": 3, "b": 1}');
    const clashing = receive(mine, theirs);
    expect(clashing).toMatchObject({ text: mine.text, saved: start.saved, clash: theirs });
    expect(undo(settleClash(clashing, 'theirs')).text).toBe(mine.text);
  });

  test('its own save is no outside edit, though typing has gone on', () => {
    const typing = edit({ ...mine, sent: mine.text }, '{"a": 22, "b": 1}');
    expect(receive(typing, file(mine.text))).toMatchObject({
      text: typing.text,
      clash: undefined,
      sent: undefined,
    });
  });
});

describe('text', () => {
  test('a problem is marked at its value, or at the nearest thing that is there', () => {
    const text = '{"a/b": [{"c": 12}], "d": {}}';
    const marked = (path) => text.slice(locator(text)(path).from, locator(text)(path).to);
    expect(['/a~1b/0/c', '/d/missing'].map(marked)).toEqual(['"c": 12', '"d": {']);
  });

  test('patterns come back as they were, commas, quotes and spaces included', () => {
    const patterns = ['UBER', 'Smith, J', ' RENT ', '12" PIZZA', 'Café ☕'];
    expect(parsePatterns(printPatterns(patterns))).toEqual(patterns);
  });

  test('rows from a spreadsheet become rules', () => {
    expect(
      parsePastedRules(
        'Keywords\tCategory\r\nUBER, LYFT\tTravel\t2\r\n"A\nB"\tTwo lines \t\r\n\t\r\n12" SUB\tFood',
      ),
    ).toEqual([
      { input_patterns: ['UBER', 'LYFT'], output: 'Travel', priority: 2 },
      { input_patterns: ['A', 'B'], output: 'Two lines' },
      { input_patterns: ['12" SUB'], output: 'Food' },
    ]);
  });
});
