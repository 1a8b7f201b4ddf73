import { SlidersHorizontal } from 'lucide-react';
import { useQuery } from '../../api/use-query.ts';
import { Link } from '../../navigation/link.tsx';
import { Button } from '../../ui/button.tsx';
import { formatBytes } from '../../ui/format.ts';
import { PageHeader } from '../../ui/layout.tsx';
import { RevealButton } from '../lake/lake-path.tsx';
import { ProblemList } from '../problems/problem-list.tsx';
import { chooseReading } from './choose-reading.tsx';
import { FILE_EVENTS, FileStateBadge, splitPath } from './file-state.tsx';
import styles from './files.module.css';
import { RawText } from './raw-text.tsx';

export function FileScreen({ file, line }: { file: string; line?: string }) {
  const listed = useQuery('files.list', { file }, FILE_EVENTS).data?.[0];
  const uses = listed?.uses ?? [];
  const { folder, name } = splitPath(file);
  const faultyLines = uses.flatMap(({ problems }) => problems.flatMap((problem) => problem.line ?? []));

  return (
    <>
      <PageHeader
        parent={<Link to={{ screen: 'files' }}>Files</Link>}
        title={name}
        detail={
          <>
            {listed && <FileStateBadge file={listed} />}
            <span className="truncate">
              {listed && `${formatBytes(listed.bytes)} `}in {folder || 'the lake'}
            </span>
          </>
        }
      >
        <RevealButton path={file} />
        {listed && (
          <Button icon={SlidersHorizontal} onPress={() => chooseReading(file)}>
            How to read…
          </Button>
        )}
      </PageHeader>
      <div className={styles.problems}>
        {uses.map(({ slug, problems }, index) => (
          <ProblemList key={index} slug={slug} problems={problems} tone="warning" />
        ))}
      </div>
      <RawText key={line} file={file} line={Number(line) || undefined} faultyLines={faultyLines} />
    </>
  );
}
