import { describe, expect, it } from 'vitest';
import { loadPipeline } from '../../src/main/engine/lake/pipelines.ts';
import { withPreview } from '../../src/main/engine/run/preview.ts';
import { makeLake } from '../support/lake.ts';
import { feedLake } from './support/feed.ts';

const PEOPLE = [
  { id: 1, name: 'zoë', age: 9, city: 'Oslo' },
  { id: 2, name: 'Émile', age: 100, city: 'OSLO 5%' },
  { id: 3, name: 'adam', age: 10.5, city: 'oslo' },
  { id: 4, name: 'Zack', age: 9, city: null },
  { id: 5, name: 'Bea', age: null, city: 'Bergen' },
];
const CSV = `id,name,age,city\n${PEOPLE.map((person) => Object.values(person).join(',')).join('\n')}\n`;

const use = (type: string, config: object) => ({ type, config });

describe.each([
  ['json', PEOPLE],
  ['csv', CSV],
])('transforms over %s', (type, reply) => {
  it.each([
    ['filter by part of a text, in any case', [use('filter', { field: 'City', value: 'sLo' })], '123'],
    ['filter by literal text', [use('filter', { field: 'city', value: '%' })], '2'],
    ['filter by a number', [use('filter', { field: 'age', value: 0 })], '23'],
    ['sort numbers as numbers, equal ones as they came', [use('sort', { field: 'age' })], '14325'],
    ['sort down, with empty values last', [use('sort', { field: 'age', direction: 'desc' })], '23145'],
    ['sort text by locale', [use('sort', { field: 'name' })], '35241'],
    ['limit after a sort', [use('sort', { field: 'name' }), use('limit', { count: 2 })], '35'],
    ['limit before a sort', [use('limit', { count: 2 }), use('sort', { field: 'name' })], '21'],
    ['dedup in any case', [use('dedup', { field: 'city' })], '1245'],
    ['dedup after a sort', [use('sort', { field: 'name' }), use('dedup', { field: 'city' })], '3524'],
    [
      'take a promotion step',
      [{ type: 'filter', condition: "name LIKE '%a%'" }, use('limit', { count: 2 })],
      '34',
    ],
  ])('%s', async (_, transforms, ids) => {
    const lake = await feedLake({ transforms }, type);
    expect((await lake.fetch(reply)).problems).toEqual([]);
    expect((await lake.column('id')).map(Number).join('')).toBe(ids);
  });

  it('keep only mapped fields', async () => {
    const lake = await feedLake(
      { transforms: [use('map', { mappings: { name: 'city', city: 'id' } }), use('limit', { count: 1 })] },
      type,
    );
    await lake.fetch(reply);
    expect(await lake.rows()).toEqual([{ city: 'zoë', id: 'Oslo' }]);
  });

  it('fail on an unknown field', async () => {
    const lake = await feedLake({ transforms: [use('sort', { field: 'nmae' })] }, type);
    const { status, problems } = await lake.fetch(reply);
    expect([status, problems]).toMatchObject([
      'failed',
      [{ hint: 'Did you mean "name"?', path: '/imports/0/transforms/0' }],
    ]);
  });
});

describe('steps that read the lake', () => {
  it('join a source and publish an id mapping that a promotion resolves', async () => {
    const lake = await feedLake();
    const schema = ['city', 'country'].map((name) => ({ name, type: 'string' }));
    const transforms = [
      {
        type: 'join',
        target_dataset: 'cities',
        source_column: 'city',
        target_column: 'city',
        select_columns: [{ source: 'country' }],
      },
      { type: 'id_mapping_output', mapping_type: 'person', code_column: 'name', id_column: 'id' },
    ];
    const steps = [
      { type: 'id_mapping_join', mapping_type: 'person', source_column: 'name', output_column: 'found' },
    ];
    lake.write('cities/all.csv', 'city,country\nBergen,Norway\n');
    lake.configure({
      version: 1,
      source_containers: [{ id: 'cities', path_prefix: 'cities/', schema }],
      imports: [lake.importOf({ transforms })],
      promotions: [{ dataset_id: 'd', source_table: 't', conformed_table: 'people', steps }],
    });
    expect((await lake.fetch(PEOPLE)).problems).toEqual([]);
    expect(await lake.query("SELECT found FROM people WHERE country = 'Norway'")).toEqual([{ found: 5 }]);
  });
});

describe("the editor's preview", () => {
  it('applies unsaved transforms to the newest kept fetch, and connects to nothing', async () => {
    const lake = await feedLake();
    await lake.fetch(PEOPLE);
    const transforms = [
      use('sort', { field: 'name' }),
      use('limit', { count: 2 }),
      use('limit', { count: 0 }),
    ];
    const text = JSON.stringify({ version: 1, imports: [lake.importOf({ transforms })] });
    const observer = { signal: new AbortController().signal, log() {}, progress() {} };
    const target = { kind: 'import' as const, id: 'i', step: 2 };
    const rows = await withPreview({ lake: lake.path, slug: 'p', text, target }, observer, ({ db, sql }) =>
      db.rows(sql),
    );
    expect(rows).toMatchObject([{ name: 'adam' }, { name: 'Bea' }]);
    expect(lake.site.seen).toHaveLength(1);
  });
});

describe('a CSV', () => {
  it('is read as people save it, and stays text', async () => {
    const lake = await feedLake({}, 'csv');
    await lake.fetch('\uFEFF; id ;note;Note\r\n0;007;"a;""b""\r\nc";x\r\n\r\n1;8;;y\r\n');
    expect(await lake.rows()).toEqual([
      { column_1: '0', id: '007', note: 'a;"b"\nc', Note_2: 'x' },
      { column_1: '1', id: '8', note: null, Note_2: 'y' },
    ]);
  });

  it.each(['latin1', 'utf8'] as const)(
    'in %s is read rightly when its server says ISO-8859-1',
    async (encoding) => {
      const lake = await feedLake({}, 'csv');
      lake.site.answer = (_, response) => {
        response.setHeader('content-type', 'text/csv; charset=ISO-8859-1');
        return Buffer.from('id,name\n1,Crème brûlée\n', encoding);
      };
      await lake.run({ fetch: 'all' });
      expect(await lake.column('name')).toEqual(['Crème brûlée']);
    },
  );

  it('fails at a line that does not fit its header', async () => {
    const lake = await feedLake({}, 'csv');
    const { problems } = await lake.fetch('id,name\n1,a\n2,b,c\n');
    expect(problems).toMatchObject([
      { code: 'malformed-row', line: 3, file: expect.stringMatching(/^records\/fetches\//) },
    ]);
  });
});

describe('validation', () => {
  it('reports every problem of an import at once', () => {
    const json = { type: 'json', config: { url: 'http://127.0.0.1/' } };
    const imports = [
      { connector: { type: 'json', config: { url: 'ftp://127.0.0.1/' } } },
      { connector: json, schedule: { cron: 'daily' } },
      { connector: json, schedule: { enabled: true } },
      { connector: json, transforms: [use('map', { mappings: { a: 'x', b: 'X' } })] },
      { connector: { type: 'table', config: { table: 'other.none' } } },
      {
        connector: { type: 'rest', config: { ...json.config, pagination: { type: 'page', pageParm: 'p' } } },
      },
    ].map((one, index) => ({ id: `i${index}`, targetStore: 't', ...one }));
    const { problems } = loadPipeline(makeLake({ version: 1, imports }).path, 'p');
    expect(problems.map(({ path = '' }) => path).sort()).toEqual([
      '/imports/0/connector/config/url',
      '/imports/1/schedule/cron',
      '/imports/2/schedule',
      '/imports/3/transforms/0/config/mappings',
      '/imports/4/connector/config/table',
      '/imports/5/connector/config/pagination/pageParm',
    ]);
  });
});
