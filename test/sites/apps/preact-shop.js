// A client-rendered shop. Its cards open by script, its paging keeps the address, and Back shows page 1 again.
import { h, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';

function useJson(address) {
  const [answer, setAnswer] = useState();
  useEffect(
    () => void fetch(address).then(async (response) => setAnswer({ address, data: await response.json() })),
    [address],
  );
  return answer?.address === address ? answer.data : undefined;
}

function List({ go }) {
  const [page, setPage] = useState(1);
  const data = useJson(`/api/things?page=${page}`);
  if (!data) return h('p', null, 'Loading…');
  const card = ({ id, name, price }) =>
    h(
      'div',
      { class: 'card', key: id, onClick: () => go(`/thing/${id}`) },
      h('h3', null, name),
      h('span', { class: 'price' }, price),
    );
  return [
    h('h1', null, 'Things'),
    h('div', { class: 'grid' }, data.things.map(card)),
    h(
      'div',
      { class: 'pager' },
      h('button', { disabled: page === 1, onClick: () => setPage(page - 1) }, 'Previous'),
      h('button', { disabled: !data.more, onClick: () => setPage(page + 1) }, 'Next'),
    ),
  ];
}

function Thing({ id }) {
  const thing = useJson(`/api/thing?id=${id}`);
  return thing && [h('h1', null, thing.name), h('dl', null, h('dt', null, 'Code'), h('dd', null, thing.code))];
}

function App() {
  const [path, setPath] = useState(location.pathname);
  useEffect(() => addEventListener('popstate', () => setPath(location.pathname)), []);
  const go = (to) => {
    history.pushState(null, '', to);
    setPath(to);
  };
  return path === '/' ? h(List, { go }) : h(Thing, { id: path.split('/')[2] });
}

render(h(App), document.querySelector('main'));
