import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useApi } from '../api/hooks.ts';
import { usePreview } from '../report/use-preview.ts';
import { Loaded } from '../states/loaded.tsx';
import { Workbench } from './workbench.tsx';

export default function EditorPage(): ReactNode {
  const { name = '' } = useParams();
  const query = useApi('GET /sources/:name', { params: { name } }, { enabled: name !== '' });
  // Held here, a new source's preview stays on the page when it is saved and gets its address.
  const preview = usePreview();

  if (name === '') return <Workbench source={null} preview={preview} />;
  return (
    <Loaded query={query}>
      {(source) => <Workbench key={name} source={source} preview={preview} />}
    </Loaded>
  );
}
