import { addressOf } from '../../../core/base/practice-address';

/** The address of the page that the picker is in. */
export const here = () => addressOf(location.href);
