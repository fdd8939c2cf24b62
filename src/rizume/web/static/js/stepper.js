// Back, forward and a slider, for a list of steps.
import { button, enable, h } from "./dom.js";

export class Stepper {
  constructor(onStep) {
    this.onStep = onStep;
    this.slider = h("input", {
      type: "range",
      min: 0,
      label: "step.slider",
      oninput: () => this.go(this.at),
    });
    this.back = button("step.back", () => this.go(this.at - 1));
    this.next = button("step.next", () => this.go(this.at + 1), ".primary");
    this.element = h("div.row", null, this.back, this.slider, this.next);
  }

  get at() {
    return this.slider.valueAsNumber;
  }

  start(last, at = 0) {
    this.slider.max = last;
    this.go(at);
  }

  go(at) {
    this.slider.value = at;
    enable(this.back, this.at > 0);
    enable(this.next, this.at < Number(this.slider.max));
    this.onStep(this.at);
  }
}
