import { Button, Paper, TextInput } from '@mantine/core';
import { IconCode, IconFileImport, IconPlus, IconSearch } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { SourceSummary } from '../../server/api-types.ts';
import { Page } from '../app/page.tsx';
import { hasRole, useUser } from '../login/user.ts';
import { Empty } from '../states/empty.tsx';
import { Loaded } from '../states/loaded.tsx';
import { Notice } from '../states/notice.tsx';
import { newSource, shelfOf } from './drafts.ts';
import { Examples } from './examples.tsx';
import { ImportButton } from './import-button.tsx';
import { SourcesTable } from './sources-table.tsx';
import { useAllSources } from './use-all-sources.ts';
import { useStartSource } from './use-start-source.ts';

function Matching({ sources, search }: { sources: SourceSummary[]; search: string }): ReactNode {
  const matching = sources.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  if (matching.length > 0) return <SourcesTable sources={matching} />;
  return (
    <Paper withBorder>
      {sources.length > 0 ? (
        <Empty icon={IconSearch} title="No source matches" />
      ) : (
        <Empty icon={IconCode} title="No sources yet">
          A source is a script that turns files into a table.
        </Empty>
      )}
    </Paper>
  );
}

export default function SourcesPage(): ReactNode {
  const user = useUser();
  const isAuthor = hasRole(user, 'author');
  const start = useStartSource();
  const [search, setSearch] = useState('');
  const query = useAllSources();

  const actions = (
    <>
      <TextInput
        size="xs"
        w={200}
        aria-label="Search the sources"
        placeholder="Search"
        leftSection={<IconSearch size={14} />}
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      {isAuthor && (
        <>
          <ImportButton onImport={start}>
            {(choose) => (
              <Button variant="default" leftSection={<IconFileImport size={16} />} onClick={choose}>
                Import
              </Button>
            )}
          </ImportButton>
          <Button leftSection={<IconPlus size={16} />} onClick={() => start()}>
            New source
          </Button>
        </>
      )}
    </>
  );
  const resume = (
    <Button component={Link} to="/new-source" variant="default" size="compact-sm">
      Continue
    </Button>
  );

  return (
    <Page
      title="Sources"
      description="Versioned scripts, from which data sets are made."
      actions={actions}
    >
      {shelfOf(user.name, newSource).readDraft() && (
        <Notice tone="accent" action={resume}>
          You began a new source and have not saved it.
        </Notice>
      )}
      <Loaded query={query}>{(sources) => <Matching sources={sources} search={search} />}</Loaded>
      {isAuthor && <Examples />}
    </Page>
  );
}
