import { createApp, h, ref, vModelText, withDirectives } from 'vue';

const [word, found] = [ref(''), ref([])];

async function onKeyup({ key }) {
  if (key === 'Enter') found.value = await (await fetch(`/api/search?q=${encodeURIComponent(word.value)}`)).json();
}

const onTyped = (text) => {
  word.value = text;
};

createApp(() => [
  withDirectives(h('input', { name: 'q', onKeyup, 'onUpdate:modelValue': onTyped }), [[vModelText, word.value]]),
  h(
    'ul',
    found.value.map((name) => h('li', name)),
  ),
]).mount('main');
