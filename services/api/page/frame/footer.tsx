import { useLayoutEffect, useState } from 'preact/hooks';
import { Button, Choice } from '../components/controls.tsx';
import { overview } from '../state/monitor.ts';
import { recall, remember } from '../state/storage.ts';
import { showKeys } from './keys.tsx';

const THEMES = Object.entries({ system: 'System', light: 'Light', dark: 'Dark' });

function Theme() {
  const [theme, setTheme] = useState(recall('theme') ?? 'system');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    remember('theme', theme);
  }, [theme]);
  return <Choice label="Theme" options={THEMES} chosen={theme} choose={setTheme} />;
}

export function Footer() {
  return (
    <footer>
      <span>Every sentence of news here is a quotation, linked to its source.</span>
      <Button class="plain" onClick={showKeys}>
        Keys
      </Button>
      <a href="/openapi.json">API</a>
      {overview.value?.signedIn && (
        <form method="post" action="/sign-out">
          <button type="submit" class="plain">
            Sign out
          </button>
        </form>
      )}
      <Theme />
    </footer>
  );
}
