import type { RawFile } from '../../../../shared/api/files.ts';
import type { PipelineSummary } from '../../../../shared/api/pipelines.ts';
import { isWithin, valueAt } from '../../../../shared/json/value.ts';
import type { Problem } from '../../../../shared/problem.ts';
import type { NodeReport } from '../../../../shared/run.ts';
import { formatCompact, plural } from '../../../ui/format.ts';
import type { Tone } from '../../../ui/tone.ts';
import type { ConfigNode } from '../model/nodes.ts';
import type { Outline, OutlineOf } from '../model/outline.ts';

export interface NodeState {
  tone: Tone;
  text: string;
}

interface Facts {
  config: Outline;
  problems: Problem[];
  pipelines: PipelineSummary[];
  slug: string;
  files?: RawFile[];
}

const quiet = (text: string): NodeState => ({ tone: 'neutral', text });

/** A card has room for four digits. */
const briefly = (count: number, noun: string) =>
  count < 10_000 ? plural(count, noun) : `${formatCompact(count)} ${noun}s`;

const OUTCOMES: Record<NodeReport['outcome'], (report: NodeReport) => NodeState> = {
  written: ({ counts }) => ({ tone: 'success', text: `Wrote ${briefly(counts.rows_out ?? 0, 'row')}` }),
  unchanged: () => ({ tone: 'success', text: 'Up to date' }),
  failed: () => ({ tone: 'danger', text: 'Failed' }),
  skipped: () => ({ tone: 'warning', text: 'Skipped' }),
};

const countRules = ({ rows = [], children = [] }: OutlineOf<'lookup_mappings'>): number =>
  children.reduce((sum, child) => sum + countRules(child), rows.length);

/** The rules of a `rows_file` are not in the draft, so they cannot be counted. */
function lookupState(lookup: OutlineOf<'lookup_mappings'>): NodeState {
  const count = countRules(lookup);
  if (!lookup.rows_file) return quiet(plural(count, 'rule'));
  return quiet(count > 0 ? `${plural(count, 'rule')} and a file` : 'Rules in a file');
}

function tableState({ id }: ConfigNode, { pipelines, slug }: Facts): NodeState {
  const [table, owner = slug] = id.split('.').toReversed();
  const rows = pipelines.find((each) => each.slug === owner)?.tables.find((each) => each.id === table)?.rows;
  return quiet(rows == null ? 'No rows yet' : plural(rows, 'row'));
}

function sourceState(source: OutlineOf<'source_containers'>, { files, slug }: Facts): NodeState {
  if (!files) return quiet('Folder');
  const folder = (source.path_prefix ?? '').replace(/^\.?\/|\/$/g, '');
  const own = files.filter(({ file }) => file.startsWith(`${folder}/`));
  const held = own.filter(({ uses }) => uses.some((use) => use.slug === slug && use.problems.length > 0));
  if (held.length > 0) return { tone: 'warning', text: `${plural(held.length, 'file')} held back` };
  if (own.length === 0) return quiet('No files yet');
  const rows = own.reduce((sum, { uses }) => sum + (uses.find((use) => use.slug === slug)?.rows ?? 0), 0);
  return quiet([briefly(own.length, 'file'), ...(rows > 0 ? [briefly(rows, 'row')] : [])].join(' → '));
}

/** What the graph says under a node's name: its problems, or else its size or how it last ran. */
export function stateOf(node: ConfigNode, facts: Facts): NodeState {
  const problems = facts.problems.filter(({ path }) => isWithin(path ?? '', node.pointer));
  if (problems.length > 0) return { tone: 'danger', text: plural(problems.length, 'problem') };
  if (node.kind === 'table') return tableState(node, facts);
  const value = valueAt(facts.config, node.pointer) as object;
  if (node.kind === 'lookup') return lookupState(value);
  const pipeline = facts.pipelines.find(({ slug }) => slug === facts.slug);
  // Nothing is listed or run for a pipeline whose saved config is invalid.
  if (pipeline?.problems.length) return quiet('Waiting');
  if (node.kind === 'source') return sourceState(value, facts);
  const report = pipeline?.lastRun?.nodes.find(({ kind, id }) => kind === node.kind && id === node.id);
  return report ? OUTCOMES[report.outcome](report) : quiet('Not run yet');
}
