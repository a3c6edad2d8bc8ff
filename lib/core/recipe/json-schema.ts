import * as z from 'zod';
import { recipeSchema } from './schema';

export function recipeJsonSchema(): string {
  return `${JSON.stringify(z.toJSONSchema(recipeSchema, { io: 'input' }), null, 2)}\n`;
}
