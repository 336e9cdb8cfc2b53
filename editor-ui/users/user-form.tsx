import {
  Group,
  MultiSelect,
  PasswordInput,
  Radio,
  Stack,
  Switch,
  TagsInput,
  TextInput,
} from '@mantine/core';
import type { ReactNode } from 'react';
import type { Grants, Role, User } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { Form } from '../forms/form.tsx';
import { useFields } from '../forms/use-fields.ts';
import { useUser } from '../login/user.ts';
import { capitalized } from '../wording/words.ts';

const roleDescriptions = {
  viewer: 'Sees every data set, its rows and its runs.',
  author: 'Also writes sources, and makes and runs data sets of their own.',
  administrator: 'Also manages users and connections, and reaches everything.',
} satisfies Record<Role, string>;

function GrantFields(props: { grants: Grants; onChange(grants: Grants): void }): ReactNode {
  const { grants, onChange } = props;
  const roots = useApi('GET /roots', {}).data?.items ?? [];
  const connections = useApi('GET /connections', {}).data?.items ?? [];
  return (
    <>
      <TagsInput
        label="Folders"
        description="Pick one of the server’s, or type the path of a folder in one and press Enter."
        splitChars={[]}
        data={roots}
        value={grants.roots}
        onChange={(next) => onChange({ ...grants, roots: next })}
      />
      <MultiSelect
        label="Connections"
        searchable
        hidePickedOptions
        data={connections.map(({ name }) => name)}
        value={grants.connections}
        onChange={(next) => onChange({ ...grants, connections: next })}
      />
    </>
  );
}

export function UserForm({ saved, onClose }: { saved?: User; onClose(): void }): ReactNode {
  const isMe = useUser().name === saved?.name;
  const { fields, change, text } = useFields({
    name: saved?.name ?? '',
    password: '',
    role: saved?.role ?? 'author',
    grants: saved?.grants ?? { roots: [], connections: [] },
    disabled: saved?.disabled ?? false,
  });
  const { name, password, role, grants, disabled } = fields;
  const save = useAction(
    () =>
      saved
        ? api('PATCH /users/:name', {
            params: { name },
            body: { role, grants, disabled, password: password || undefined },
          })
        : api('POST /users', { body: { name, password, role, grants } }),
    { done: `Saved ${name}`, inlineError: true, onSuccess: onClose },
  );

  return (
    <Form submission={save} action="Save" onCancel={onClose}>
      <Group grow align="flex-start" gap="sm">
        {!saved && (
          <TextInput
            label="User name"
            required
            autoComplete="off"
            data-autofocus
            {...text('name')}
          />
        )}
        <PasswordInput
          label={saved ? 'New password' : 'Password'}
          placeholder={saved ? 'Leave empty to keep it' : 'At least 10 characters'}
          required={!saved}
          data-autofocus={saved && true}
          minLength={10}
          autoComplete="new-password"
          {...text('password')}
        />
      </Group>
      <Radio.Group label="Role" value={role} onChange={(next) => change({ role: next })}>
        <Stack gap={8} mt={6}>
          {Object.entries(roleDescriptions).map(([value, description]) => (
            <Radio key={value} value={value} label={capitalized(value)} description={description} />
          ))}
        </Stack>
      </Radio.Group>
      {role === 'author' && (
        <GrantFields grants={grants} onChange={(next) => change({ grants: next })} />
      )}
      {saved && !isMe && (
        <Switch
          label="Disabled"
          description="They can’t log in, and their tokens and data sets stop working."
          checked={disabled}
          onChange={(event) => change({ disabled: event.target.checked })}
        />
      )}
    </Form>
  );
}
