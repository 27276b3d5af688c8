import { unlessRefused } from "../host.ts";

/** A value that outlasts reloads of this tab. */
export class Stored<Value> {
  private readonly key: string;

  constructor(name: string) {
    this.key = `tickwell-lab:${name}`;
  }

  read(): Value | undefined {
    return unlessRefused(() => JSON.parse(sessionStorage.getItem(this.key) ?? ""));
  }

  write(value: Value): void {
    unlessRefused(() => sessionStorage.setItem(this.key, JSON.stringify(value)));
  }
}
