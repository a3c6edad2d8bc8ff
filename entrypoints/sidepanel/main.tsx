import { effect } from '@preact/signals';
import { Builder } from '../../components/builder/builder';
import { mount } from '../../components/shared/mount';
import { Workbench } from '../../lib/draft/workbench';
import { db } from '../../lib/store/database';

const query = new URLSearchParams(location.search);

db.recipes.get(Number(query.get('recipe'))).then((saved) => {
  const bench = new Workbench(Number(query.get('tab')), saved);
  // If Chrome loads the panel again, it comes back to the same recipe.
  effect(() => {
    query.set('recipe', String(bench.draft.id.value ?? 0));
    history.replaceState(null, '', `?${query}`);
  });
  mount(<Builder bench={bench} />);
});
