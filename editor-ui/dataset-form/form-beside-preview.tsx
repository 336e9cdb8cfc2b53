import { Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Form, type FormProps } from '../forms/form.tsx';
import { Pane } from '../layout/section.tsx';
import classes from './dataset-form.module.css';

/** The fields scroll, so that the button and the preview stay in view. */
export function FormBesidePreview(props: FormProps & { preview: ReactNode }): ReactNode {
  const { preview, children, ...form } = props;
  return (
    <Group flex="1 1 0" mih={360} align="stretch" wrap="nowrap" gap="sm">
      <Pane flex="0 0 clamp(340px, 32%, 520px)">
        <Form {...form} className={classes.form}>
          <Stack gap="sm" className={classes.fields}>
            {children}
          </Stack>
        </Form>
      </Pane>
      {preview}
    </Group>
  );
}
