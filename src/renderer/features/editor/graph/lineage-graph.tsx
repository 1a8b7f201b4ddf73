import '@xyflow/react/base.css';
import { Panel, Position, ReactFlow, ReactFlowProvider } from '@xyflow/react';
import { LayoutGrid, Maximize, Workflow } from 'lucide-react';
import { useMemo, useState } from 'react';
import { isWithin, sameJson, valueAt } from '../../../../shared/json/value.ts';
import { useLake } from '../../../api/lake-store.ts';
import { useQuery } from '../../../api/use-query.ts';
import { IconButton } from '../../../ui/button.tsx';
import { EmptyState } from '../../../ui/layout.tsx';
import { useEditor } from '../editor-context.ts';
import { type Lineage, lineageOf } from '../model/lineage.ts';
import { type ConfigNode, declaredNodes } from '../model/nodes.ts';
import { type Outline, readOutline } from '../model/outline.ts';
import { flowsAcross, NODE_SIZE, type Point, positionsOf } from './arrange.ts';
import { fansOf } from './fans.ts';
import { type GraphNode, handlesOf, NodeCard, type Sides } from './graph-node.tsx';
import styles from './graph.module.css';
import { stateOf } from './node-state.ts';
import { useViewport, WHOLE } from './use-viewport.ts';

const NODE_TYPES = { card: NodeCard };
const AISLE_EDGE = { type: 'smoothstep', pathOptions: { offset: 8, borderRadius: 10 } };

interface LineageGraphProps {
  /** Left out while the draft is what was saved. */
  savedText?: string;
  /** The pane is wider than it is tall. */
  isWide: boolean;
}

function differs(node: ConfigNode, config: Outline, saved: Outline): boolean {
  const declaredIn = (outline: Outline) => {
    const found = declaredNodes(outline).find(({ kind, id }) => kind === node.kind && id === node.id);
    return found && valueAt(outline, found.pointer);
  };
  return !sameJson(declaredIn(config), declaredIn(saved));
}

/** Edges follow the flow, except that those of a fan leave sideways, so as not to pass behind its other cards. */
function sidesIn(lineage: Lineage, positions: Map<string, Point>, across: boolean): (key: string) => Sides {
  if (across) return () => ({ entry: Position.Left, exit: Position.Right });
  const exits = new Map(
    [...fansOf(lineage)].flatMap(([fed, fan]) =>
      fan.map((key) => [key, positions.get(key)!.x < positions.get(fed)!.x ? Position.Right : Position.Left]),
    ),
  );
  return (key) => ({ entry: Position.Top, exit: exits.get(key) ?? Position.Bottom });
}

function Canvas({ lineage, savedText, isWide }: LineageGraphProps & { lineage: Lineage }) {
  const { slug, config, problems, pointer, select, change } = useEditor();
  const pipelines = useLake((lake) => lake.pipelines);
  const files = useQuery('files.list', {}, ['run.changed']).data;
  const saved = useMemo(
    () => (savedText === undefined ? undefined : (readOutline(savedText) ?? {})),
    [savedText],
  );
  const [dragged, setDragged] = useState<{ key: string; at: Point }>();
  const shape = JSON.stringify([
    { ...lineage, nodes: lineage.nodes.map(({ key }) => ({ key })) },
    config.layout,
  ]);
  const positions = useMemo(
    () => positionsOf(...(JSON.parse(shape) as [Lineage, Outline['layout']]), isWide),
    [shape, isWide],
  );
  const across = config.layout ? flowsAcross(lineage, positions) : isWide;
  const current = lineage.nodes.findLast((node) => isWithin(pointer, node.pointer));
  const sidesOf = sidesIn(lineage, positions, across);
  const { frame, followFocus, showWhole } = useViewport(
    `${lineage.nodes.length} ${lineage.edges.length} ${!config.layout}`,
    current?.key,
  );

  const nodes = lineage.nodes.map((node): GraphNode => ({
    id: node.key,
    type: 'card',
    ...NODE_SIZE,
    measured: NODE_SIZE,
    handles: handlesOf(sidesOf(node.key)),
    position: dragged?.key === node.key ? dragged.at : positions.get(node.key)!,
    data: {
      node,
      sides: sidesOf(node.key),
      state: stateOf(node, { config, problems, pipelines, slug, files }),
      isCurrent: node === current,
      isEdited: saved !== undefined && differs(node, config, saved),
    },
  }));
  const edges = lineage.edges.map(({ from, to }) => ({
    id: `${from} ${to}`,
    source: from,
    target: to,
    ...(!across && sidesOf(from).exit !== Position.Bottom && AISLE_EDGE),
    className: from === current?.key || to === current?.key ? styles.near : undefined,
  }));

  /** Moving one node fixes them all, so that the others stay where the user saw them. */
  function keepPositions(moved: GraphNode) {
    const all = [...new Map(positions).set(moved.id, moved.position)];
    const layout = Object.fromEntries(
      all.map(([key, { x, y }]) => [key, { ...config.layout?.[key], x: Math.round(x), y: Math.round(y) }]),
    );
    change((now) => ({ ...now, layout }));
    setDragged(undefined);
  }

  return (
    <section ref={frame} aria-label="Lineage" className={styles.graph}>
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        onNodeClick={(_, { data }) => select(data.node.pointer)}
        onNodeDrag={(_, { id, position }) => setDragged({ key: id, at: position })}
        onNodeDragStop={(_, moved) => keepPositions(moved)}
        onFocus={followFocus}
        nodeDragThreshold={4}
        nodesFocusable={false}
        edgesFocusable={false}
        nodesConnectable={false}
        elementsSelectable={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        minZoom={0.2}
        fitView
        fitViewOptions={WHOLE}
        proOptions={{ hideAttribution: true }}
      >
        <Panel position="bottom-right" className={styles.controls}>
          <IconButton icon={Maximize} label="Show the whole graph" size="sm" onPress={showWhole} />
          {config.layout && (
            <IconButton
              icon={LayoutGrid}
              label="Arrange automatically"
              size="sm"
              onPress={() => change((now) => ({ ...now, layout: undefined }))}
            />
          )}
        </Panel>
      </ReactFlow>
    </section>
  );
}

export function LineageGraph({ isReadable, ...props }: LineageGraphProps & { isReadable: boolean }) {
  const { config, slug } = useEditor();
  const lineage = useMemo(() => lineageOf(config, slug), [config, slug]);
  if (lineage.nodes.length === 0) {
    return isReadable ? (
      <EmptyState icon={Workflow} title="No nodes yet" description="Add a source or an import to start." />
    ) : (
      <EmptyState
        icon={Workflow}
        title="The config cannot be read"
        description="Mend the JSON, or restore an earlier version, and its graph shows here."
      />
    );
  }
  return (
    <ReactFlowProvider>
      <Canvas {...props} lineage={lineage} />
    </ReactFlowProvider>
  );
}
