import * as vscode from "vscode";
import { withoutLinks } from "./text";

export type Choices = Record<string, () => unknown>;

/** An error that the user can act on. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly choices: Choices = {},
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function inform(message: string): void {
  void vscode.window.showInformationMessage(withoutLinks(`Gloss: ${message}`));
}

const shown = new WeakSet<Problem>();

/** Shows an error, once however many commands were waiting on what failed. */
export function showError(error: unknown): void {
  const problem = error instanceof Problem ? error : new Problem(messageOf(error));
  if (shown.has(problem)) return;
  shown.add(problem);
  void vscode.window
    .showErrorMessage(withoutLinks(`Gloss: ${problem.message}`), ...Object.keys(problem.choices))
    .then((choice) => choice && problem.choices[choice]?.())
    .then(undefined, showError);
}

export function registerCommand(name: string, run: (...args: never[]) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(name, async (...args: never[]) => {
    try {
      await run(...args);
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) showError(error);
    }
  });
}

export async function copy(text: string, what: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage(`$(check) Copied the ${what}`, 3000);
}

export function requireTrust(): void {
  if (!vscode.workspace.isTrusted) {
    throw new Problem("pull requests and reviewers need git, which waits until you trust this workspace.", {
      "Manage Workspace Trust": () => vscode.commands.executeCommand("workbench.trust.manage"),
    });
  }
}
