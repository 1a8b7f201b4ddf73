import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { VisuallyHidden } from 'react-aria-components';
import { KIND_ICONS } from '../kind-icons.ts';
import type { LineageNode } from '../model/lineage.ts';
import { NODE_KINDS } from '../model/nodes.ts';
import { NODE_SIZE, type Point } from './arrange.ts';
import styles from './graph.module.css';
import type { NodeState } from './node-state.ts';

/** The sides of a card at which edges arrive and leave. */
export interface Sides {
  entry: Position;
  exit: Position;
}

export type GraphNode = Node<{
  node: LineageNode;
  state: NodeState;
  isCurrent: boolean;
  isEdited: boolean;
  sides: Sides;
}>;

const { width, height } = NODE_SIZE;
const MIDDLES: Record<Position, Point> = {
  [Position.Top]: { x: width / 2, y: 0 },
  [Position.Right]: { x: width, y: height / 2 },
  [Position.Bottom]: { x: width / 2, y: height },
  [Position.Left]: { x: 0, y: height / 2 },
};

/** Where edges meet a card. Given in advance, they need no measuring. */
export const handlesOf = ({ entry, exit }: Sides): GraphNode['handles'] => [
  { type: 'target', position: entry, ...MIDDLES[entry] },
  { type: 'source', position: exit, ...MIDDLES[exit] },
];

/** The button's click reaches the graph, which selects the node. */
export function NodeCard({ data: { node, state, isCurrent, isEdited, sides } }: NodeProps<GraphNode>) {
  const Icon = KIND_ICONS[node.kind];
  const [pipeline, table] = node.id.split('.');
  const kind = table ? `In ${pipeline}` : NODE_KINDS[node.kind].label;
  return (
    <>
      <Handle type="target" position={sides.entry} isConnectable={false} />
      <button
        type="button"
        className={styles.card}
        title={`${kind} ${node.name}`}
        aria-current={isCurrent}
        data-tone={state.tone}
        data-kind={node.kind}
        data-edited={isEdited}
      >
        <Icon />
        <span className="truncate">{kind} </span>
        <strong className="truncate">{node.name}</strong>{' '}
        <small className="truncate figures">{state.text}</small>
        {isEdited && <VisuallyHidden elementType="span"> (edited)</VisuallyHidden>}
      </button>
      <Handle type="source" position={sides.exit} isConnectable={false} />
    </>
  );
}
