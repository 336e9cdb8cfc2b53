import type { editor } from 'monaco-editor/editor';

// Monaco takes no CSS variables, so these repeat the app's colours.
const palettes = {
  light: {
    page: '#ffffff',
    raised: '#f7f8fa',
    line: '#e2e6eb',
    text: '#1b222b',
    dimmed: '#646e7b',
    selection: '#cdeaf3',
    keyword: '#7c3aad',
    string: '#17703f',
    number: '#9a4d00',
    global: '#0c6a84',
    removed: '#e5484d',
    added: '#30a46c',
  },
  dark: {
    page: '#171b21',
    raised: '#1d2229',
    line: '#2a3039',
    text: '#dde2e8',
    dimmed: '#929caa',
    selection: '#1d4452',
    keyword: '#c9a3f5',
    string: '#8fd6a8',
    number: '#eab857',
    global: '#62c4db',
    removed: '#e5484d',
    added: '#30a46c',
  },
};

function themeOf(
  base: editor.BuiltinTheme,
  colours: typeof palettes.light,
): editor.IStandaloneThemeData {
  const brackets = [1, 2, 3].map((depth) => [
    `editorBracketHighlight.foreground${depth}`,
    colours.text,
  ]);
  return {
    base,
    inherit: true,
    rules: [
      { token: '', foreground: colours.text },
      { token: 'comment', foreground: colours.dimmed },
      { token: 'keyword', foreground: colours.keyword },
      { token: 'string', foreground: colours.string },
      { token: 'regexp', foreground: colours.string },
      { token: 'number', foreground: colours.number },
      { token: 'type', foreground: colours.global },
    ],
    colors: {
      ...Object.fromEntries(brackets),
      'editor.background': colours.page,
      'editor.foreground': colours.text,
      'editor.lineHighlightBackground': colours.raised,
      'editor.selectionBackground': colours.selection,
      'editor.placeholder.foreground': colours.dimmed,
      'editorLineNumber.foreground': colours.dimmed,
      'editorLineNumber.activeForeground': colours.text,
      'editorIndentGuide.background1': colours.line,
      'scrollbarSlider.background': `${colours.dimmed}40`,
      'editorWidget.background': colours.raised,
      'editorWidget.border': colours.line,
      'editorSuggestWidget.selectedBackground': colours.selection,
      'editorSuggestWidget.selectedForeground': colours.text,
      'editorSuggestWidget.selectedIconForeground': colours.text,
      'editorSuggestWidget.highlightForeground': colours.global,
      'editorSuggestWidget.focusHighlightForeground': colours.global,
      'diffEditor.insertedLineBackground': `${colours.added}14`,
      'diffEditor.insertedTextBackground': `${colours.added}1c`,
      'diffEditor.removedLineBackground': `${colours.removed}14`,
      'diffEditor.removedTextBackground': `${colours.removed}1c`,
    },
  };
}

export const editorThemes = {
  light: themeOf('vs', palettes.light),
  dark: themeOf('vs-dark', palettes.dark),
};
