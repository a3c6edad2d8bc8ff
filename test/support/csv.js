import Papa from 'papaparse';

/** One object for each row of a CSV file. */
export function csvRows(text) {
  const { data, errors } = Papa.parse(text, { header: true, delimiter: ',', skipEmptyLines: true });
  if (errors.length) throw new Error(`Not CSV: ${errors[0].message}`);
  return data;
}
