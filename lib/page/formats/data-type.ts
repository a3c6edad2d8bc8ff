/** Whether a tab with this content type shows an API's answer, a feed or a CSV file. */
export const isDataType = (type: string) => /json|csv|text\/plain|(\/|(rss|atom|rdf)\+)xml/.test(type);
