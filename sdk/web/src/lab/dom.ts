/** Makes an element. Its text goes in as text, never as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves text that is right alone, so that it can be selected. It returns whether it changed any. */
export function setText(node: Node, text: string): boolean {
  const differs = node.textContent !== text;
  if (differs) {
    node.textContent = text;
  }
  return differs;
}
