/** Takes a text: typed in its dialog, pasted straight onto the page, or from a file. The dialog asks what the reader cannot tell. */

import { linkIn } from "../address.ts";
import { type Mention, mentionsIn } from "../advice.ts";
import * as engine from "../engine/engine.ts";
import type { Host } from "../modes/mode.ts";
import { type Input, readOnto, type Result, type Role, WIRINGS, wiringsOf } from "../reading.ts";
import { byId, element, onClick, onSubmit } from "./dom.ts";
import {
  type Action,
  controlWord,
  linkScene,
  problemNotice,
  remarkNotice,
  type Scene,
  withActions,
} from "./notices.ts";
import { presetOptions } from "./presets.ts";
import { roleOnShow, take } from "./take.ts";

/** A spreadsheet copies its cells as a picture too, and a file manager copies a file's name with it. */
export function pastedFile({ clipboardData }: ClipboardEvent): File | undefined {
  const [file, text] = [clipboardData?.files[0], clipboardData?.getData("text/plain").trim()];
  return file && (!text || text.endsWith(file.name)) ? file : undefined;
}

export class PasteDialog {
  private readonly dialog = byId("paste-dialog", HTMLDialogElement);
  private readonly form = byId("paste-form", HTMLFormElement);
  private readonly text = byId("paste-text", HTMLTextAreaElement);
  private readonly role = byId("paste-role", HTMLSelectElement);
  private readonly encoding = byId("paste-encoding", HTMLSelectElement);
  private readonly which = byId("paste-which", HTMLInputElement);
  private readonly fields = [
    ...this.form.querySelectorAll<HTMLInputElement | HTMLSelectElement>(
      "input[data-setting], select[data-setting]",
    ),
  ];
  /** The file that the text came from, until the text is edited. */
  private file?: Uint8Array;
  /** Whether the user has said that the text is a board, where it might be more. */
  private isRoleChosen = false;

  constructor(private readonly host: Host) {
    byId("paste-preset", HTMLSelectElement).append(...presetOptions());
    onClick("paste", () => {
      this.reset(this.text.value);
      this.dialog.showModal();
      this.text.select();
    });
    onClick("paste-cancel", () => {
      this.dialog.close();
    });
    onSubmit("paste-form", () => {
      this.use();
    });
    this.text.addEventListener("input", () => ([this.file, this.isRoleChosen] = [undefined, false]));
    this.encoding.addEventListener("change", () => {
      this.text.value = new TextDecoder(this.encoding.value).decode(this.file);
    });
    document.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text/plain");
      if (
        !pasted ||
        pastedFile(event) ||
        document.querySelector("dialog[open], [type=text]:focus, [type=number]:focus")
      )
        return;
      event.preventDefault();
      this.open(pasted);
    });
  }

  /** `answers` fill the fields of those settings. */
  open(text: string, answers: Record<string, string> = {}): void {
    this.reset(text);
    for (const field of this.fields) field.value = answers[field.dataset.setting ?? ""] ?? "";
    this.use();
  }

  openFile(bytes: Uint8Array): void {
    const text = decoded(bytes);
    this.reset(text ?? new TextDecoder(this.encoding.value).decode(bytes));
    this.file = bytes;
    if (text !== undefined || isBitmap(bytes)) {
      this.use();
      return;
    }
    element("paste-encoding-label").hidden = false;
    this.ask(
      remarkNotice(["this file is not in UTF-8, so choose the encoding in which its text looks right"]),
    );
  }

  private reset(text: string): void {
    this.form.reset();
    this.isRoleChosen = false;
    [this.text.value, this.role.value, this.file] = [text, roleOnShow(this.host), undefined];
    for (const id of ["paste-encoding-label", "paste-which-label"]) element(id).hidden = true;
    element("paste-problem").replaceChildren();
  }

  private get input(): Input {
    const given = this.fields.filter(({ value }) => value.trim());
    return {
      bytes: this.file && isBitmap(this.file) ? this.file : new TextEncoder().encode(this.text.value),
      role: this.role.value as Role,
      answers: Object.fromEntries(given.map(({ dataset, value }) => [dataset.setting ?? "", value.trim()])),
      index: element("paste-which-label").hidden ? 0 : Math.max(this.which.valueAsNumber - 1, 0) || 0,
    };
  }

  private use(): void {
    const link = linkIn(this.text.value);
    if (link) {
      this.useLink(link, []);
      return;
    }
    const [{ input }, { puzzle }] = [this, this.host.game];
    const result = engine.attempt(() => readOnto(puzzle, input));
    const isRefused = result instanceof engine.Refusal;
    // A board that was read with nothing skipped has no labels, and so is no wiring.
    const isOpen = input.role === "board" && !this.isRoleChosen && (isRefused || result.remarks.length > 0);
    const wirings = isOpen && !engine.isWhole(input.bytes) ? wiringsOf(puzzle, input) : [];
    const named = wirings.filter(({ hasNames }) => hasNames).map(({ role }) => role);
    if (!isRefused && named.length === 0) {
      this.accept(result, input);
    } else if (!isRefused) {
      const choices = ["board" as const, ...named].map((role) => this.choice(role));
      this.ask(remarkNotice(["this may be a board with labels, or tell what each button does"], choices));
    } else if (this.file && wirings.length === 1 && named[0]) {
      // A file with one reading, which has names, is no board with a slip in it.
      this.choice(named[0])[1]();
    } else {
      const isQuestion = mentionsIn(result.problem.help).some(({ value }) => value !== undefined);
      const choices = isQuestion ? [] : wirings.map(({ role }) => this.choice(role));
      this.ask(withActions(problemNotice("Not read", result.problem, this.scene), choices));
    }
  }

  private choice(role: Role): Action {
    const choose = () => {
      [this.role.value, this.isRoleChosen] = [role, true];
      this.use();
    };
    return [controlWord({ setting: role }, this.role)?.slice(1, -1) ?? "Read as: A board", choose];
  }

  private useLink(link: string, answers: engine.Parameters): void {
    try {
      this.host.openLink(link, answers);
      this.dialog.close();
    } catch (error) {
      const scene = linkScene((answer) => {
        this.useLink(link, [...answers, answer]);
      });
      this.ask(problemNotice("Not read", engine.problemOf(error), scene));
    }
  }

  private accept(result: Result, input: Input): void {
    if (result.count > 1 && element("paste-which-label").hidden) {
      element("paste-which-label").hidden = false;
      this.which.max = String(result.count);
      this.ask(remarkNotice([`there are ${result.count} puzzles here, so say which one to use`]));
      return;
    }
    take(this.host, result, input);
    if (this.dialog.open) this.dialog.close();
    else this.host.stage.showAnswer();
  }

  private ask(notice: HTMLElement): void {
    if (!this.dialog.open) this.dialog.showModal();
    element("paste-problem").replaceChildren(notice);
    notice.scrollIntoView({ block: "nearest" });
  }

  private readonly scene: Scene = {
    word: (mention) => {
      const word = controlWord(mention, this.form);
      // Advice that names a field, and no value for it, needs that field on show.
      if (word && mention.value === undefined && this.fieldOf(mention))
        byId("paste-more", HTMLDetailsElement).open = true;
      return word ?? controlWord(mention, element("settings"));
    },
    answer: (mention) => {
      const [role, field, { value }] = [
        WIRINGS.find((one) => one === mention.setting),
        this.fieldOf(mention),
        mention,
      ];
      if (role) return this.choice(role)[1];
      if (!field || value === undefined) return undefined;
      return () => {
        field.value = value;
        this.use();
      };
    },
  };

  private fieldOf({ setting }: Mention) {
    return this.fields.find(({ dataset }) => dataset.setting === setting);
  }
}

/** A raw PBM picture, which is no text. */
const isBitmap = (bytes: Uint8Array) => /^P4[\s#]/.test(String.fromCharCode(...bytes.subarray(0, 3)));

/** The text, if it is in UTF-8, or in UTF-16 with its mark. The tables that tell code pages apart are too large for the page. */
function decoded(bytes: Uint8Array): string | undefined {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
