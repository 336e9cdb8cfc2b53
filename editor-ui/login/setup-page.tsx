import { PasswordInput, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { Entrance } from './entrance.tsx';

export function SetupPage(): ReactNode {
  // After the #, the token reaches no proxy's log.
  const token = new URLSearchParams(useLocation().hash.slice(1)).get('token');
  const [name, setName] = useState('admin');
  const [password, setPassword] = useState('');
  const setup = useAction(() => api('POST /setup', { body: { token: token!, name, password } }), {
    inlineError: true,
  });

  if (!token) {
    return (
      <Entrance
        title="Millrace is not set up yet"
        description="Open the set-up link that the server printed when it started. It works once, and makes you the administrator."
      />
    );
  }
  return (
    <Entrance
      title="Welcome to Millrace"
      description="Create the administrator's account. You can add other people later."
      form={{
        label: 'Create account',
        pending: setup.isPending,
        error: setup.error,
        submit: setup.mutate,
      }}
    >
      <TextInput
        label="User name"
        autoComplete="username"
        required
        withAsterisk={false}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <PasswordInput
        label="Password"
        description="At least 10 characters."
        autoComplete="new-password"
        autoFocus
        required
        withAsterisk={false}
        minLength={10}
        value={password}
        onChange={(event) => setPassword(event.target.value)}
      />
    </Entrance>
  );
}
