import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { VisuallyHidden } from 'react-aria-components';
import { KIND_ICONS } from '../kind-icons.ts';
import type { LineageNode } from '../model/lineage.ts';
import { NODE_KINDS } from '../model/nodes.ts';
import { NODE_SIZE } from './arrange.ts';
import styles from './graph.module.css';
import type { NodeState } from './node-state.ts';

export type GraphNode = Node<{
  node: LineageNode;
  state: NodeState;
  isCurrent: boolean;
  isEdited: boolean;
  across: boolean;
}>;

/** Where edges meet a card. Given in advance, they need no measuring. */
export function handlesOf(across: boolean): GraphNode['handles'] {
  const { width, height } = NODE_SIZE;
  return across
    ? [
        { type: 'target', position: Position.Left, x: 0, y: height / 2 },
        { type: 'source', position: Position.Right, x: width, y: height / 2 },
      ]
    : [
        { type: 'target', position: Position.Top, x: width / 2, y: 0 },
        { type: 'source', position: Position.Bottom, x: width / 2, y: height },
      ];
}

/** The button's click reaches the graph, which selects the node. */
export function NodeCard({ data: { node, state, isCurrent, isEdited, across } }: NodeProps<GraphNode>) {
  const Icon = KIND_ICONS[node.kind];
  const [pipeline, table] = node.id.split('.');
  const kind = table ? `In ${pipeline}` : NODE_KINDS[node.kind].label;
  return (
    <>
      <Handle type="target" position={across ? Position.Left : Position.Top} isConnectable={false} />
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
      <Handle type="source" position={across ? Position.Right : Position.Bottom} isConnectable={false} />
    </>
  );
}
