import { PasswordInput, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { queryClient } from '../api/query-client.ts';
import { Entrance } from './entrance.tsx';

/** Stands in for whichever page was asked for, so that its address is kept through the login. */
export function LoginPage(): ReactNode {
  const [name, setName] = useState('');
  const [password, setPassword] = useState('');
  const login = useAction(() => api('POST /login', { body: { name, password } }), {
    inlineError: true,
    // What is cached may be another user's.
    onSuccess: () => queryClient.removeQueries({ type: 'inactive' }),
  });

  return (
    <Entrance
      title="Log in to Millrace"
      form={{ label: 'Log in', pending: login.isPending, error: login.error, submit: login.mutate }}
    >
      <TextInput
        label="User name"
        autoComplete="username"
        autoFocus
        required
        withAsterisk={false}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <PasswordInput
        label="Password"
        autoComplete="current-password"
        required
        withAsterisk={false}
        value={password}
        onChange={(event) => setPassword(event.target.value)}
      />
    </Entrance>
  );
}
