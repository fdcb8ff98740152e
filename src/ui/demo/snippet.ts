function attribute(text: string): string {
  return text.replace(/[&"<>]/g, (letter) => `&#${letter.charCodeAt(0)};`).replaceAll('&#38;', '&amp;');
}

export function iframeSnippet(link: string, title: string): string {
  const style = 'width: 100%; height: 560px; border: 1px solid #8884; border-radius: 12px';
  return `<iframe src="${attribute(link)}" title="${attribute(title)}" loading="lazy" style="${style}"></iframe>`;
}
