import { createElement as h, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Search() {
  const [word, setWord] = useState('');
  const [found, setFound] = useState([]);
  async function submit(event) {
    event.preventDefault();
    setFound(await (await fetch(`/api/search?q=${encodeURIComponent(word)}`)).json());
  }
  return h(
    'form',
    { onSubmit: submit },
    h('input', { name: 'q', 'aria-label': 'Search', value: word, onChange: ({ target }) => setWord(target.value) }),
    h(
      'ul',
      null,
      found.map((name) => h('li', { key: name }, name)),
    ),
  );
}

createRoot(document.querySelector('main')).render(h(Search));
