/** The code editor knows one kind of line break. */
export const withLineFeeds = (text: string) => text.replace(/\r\n?/g, '\n');
