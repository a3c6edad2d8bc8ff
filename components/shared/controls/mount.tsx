import { type ComponentChild, render } from 'preact';
import './controls.css';
import { Toast } from './toast';

export function mount(screen: ComponentChild): void {
  render(
    <>
      {screen}
      <Toast />
    </>,
    document.body,
  );
}
