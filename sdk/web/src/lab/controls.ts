import { element } from "./dom.ts";
import type { Conditions } from "./link.ts";

const sliderKinds = [
  { name: "delay", label: "Delay", unit: " ms", most: 600, step: 10, help: "Added to the round trip" },
  { name: "jitter", label: "Jitter", unit: " ms", most: 200, step: 5, help: "The most added to each packet" },
  { name: "loss", label: "Loss", unit: "%", most: 50, step: 1, help: "Of the packets, each way" },
] as const;

/** A slider for each of the conditions. */
export class Sliders {
  readonly element = element("div", { className: "sliders" });

  private readonly parts = sliderKinds.map((kind) => ({
    kind,
    input: element("input", { type: "range", name: kind.name, max: `${kind.most}`, step: `${kind.step}` }),
    output: element("output"),
  }));

  constructor(moved: (name: keyof Conditions, value: number) => void) {
    for (const { kind, input, output } of this.parts) {
      input.oninput = () => moved(kind.name, input.valueAsNumber);
      input.ariaLabel = kind.label;
      this.element.append(
        element("label", { title: kind.help }, element("span", {}, kind.label), output, input),
      );
    }
  }

  /** Shows the conditions of one player or of several, which may differ. */
  show(all: readonly Conditions[]): void {
    for (const { kind, input, output } of this.parts) {
      const values = all.map((conditions) => conditions[kind.name]);
      const [least, most] = [Math.min(...values), Math.max(0, ...values)];
      input.valueAsNumber = most;
      output.value = (least < most ? `${least}–${most}` : most) + kind.unit;
    }
  }
}

/** A row of choices, by their values and labels, of which one is on. */
export function chooser(
  name: string,
  choices: Record<string, string>,
  chosen: string,
  choose: (value: string) => void,
): HTMLElement {
  const buttons = Object.entries(choices).map(([value, label]) => {
    const onchange = () => choose(value);
    const input = element("input", { type: "radio", name, value, checked: value === chosen, onchange });
    return element("label", {}, input, element("span", {}, label));
  });
  const row = element("div", { role: "radiogroup", ariaLabel: name }, ...buttons);
  return element("div", { className: "chooser" }, element("span", {}, name), row);
}
