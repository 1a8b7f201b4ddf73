import { Plus } from 'lucide-react';
import { call } from '../../api/client.ts';
import { useCommands } from '../../commands/commands.ts';
import { Button } from '../../ui/button.tsx';
import { Menu } from '../../ui/menu.tsx';
import { useEditor } from './editor-context.ts';
import { KIND_ICONS } from './kind-icons.ts';
import { addNode, sourceFor } from './model/new-node.ts';
import { KIND_NAMES, NODE_KINDS, nodeAt, type NodeKind } from './model/nodes.ts';

export function AddNodeMenu({ isDisabled }: { isDisabled: boolean }) {
  const { slug, config, text, pointer, change, select } = useEditor();
  const selected = nodeAt(config, pointer);

  /** A source that cannot be read yet gives a mapping with no columns. */
  function sourceColumns() {
    const target = { kind: 'source', id: sourceFor(config, selected) } as const;
    return call('preview.columns', { slug, text, target }).catch(() => []);
  }

  async function add(kind: NodeKind) {
    const around = { slug, selected, columns: kind === 'mapping' ? await sourceColumns() : [] };
    const { list } = NODE_KINDS[kind];
    change((current) => addNode(current, kind, around));
    select(`/${list}/${config[list]?.length ?? 0}`);
  }

  const actions = KIND_NAMES.map((kind) => ({
    id: `editor.add.${kind}`,
    title: NODE_KINDS[kind].label,
    icon: KIND_ICONS[kind],
    run: () => add(kind),
  }));
  useCommands(
    isDisabled ? [] : actions.map((action) => ({ ...action, title: `Add ${action.title.toLowerCase()}` })),
  );

  return (
    <Menu actions={actions}>
      <Button icon={Plus} isDisabled={isDisabled}>
        Add node
      </Button>
    </Menu>
  );
}
