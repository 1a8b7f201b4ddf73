import { History } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { VersionsDialog } from './versions-dialog.tsx';

export function VersionsButton(name: { slug: string; table: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={History} onPress={() => setOpen(true)}>
        Versions
      </Button>
      {isOpen && <VersionsDialog {...name} onClose={() => setOpen(false)} />}
    </>
  );
}
