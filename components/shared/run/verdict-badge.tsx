import { Check, CircleCheck, CirclePause, LoaderCircle, TriangleAlert } from 'lucide-preact';
import type { Run } from '../../../lib/core/model/records';
import { verdictOf } from '../../../lib/core/model/verdict';
import './run.css';

const ICONS = { busy: LoaderCircle, good: CircleCheck, plain: Check, warn: TriangleAlert, quiet: CirclePause };

export function VerdictBadge({ run }: { run: Run }) {
  const { label, tone } = verdictOf(run);
  const Icon = ICONS[tone];
  return (
    <span class={`verdict ${tone}`}>
      <Icon size={15} aria-hidden />
      {label}
    </span>
  );
}
